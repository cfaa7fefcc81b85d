package dev.weir.index.follow;

import dev.weir.index.redis.IndexUnavailableException;
import dev.weir.index.redis.RedisStore;
import dev.weir.kafka.KafkaSettings;
import dev.weir.kafka.LogGap;
import dev.weir.kit.http.ProblemException;
import dev.weir.kit.publish.Publisher;
import dev.weir.model.log.DeadLetter;
import dev.weir.model.log.Topic;
import jakarta.inject.Singleton;
import java.util.List;

/** Starts followers, and holds what they all need. */
@Singleton
public final class Followers {
    private final RedisStore redis;
    private final KafkaSettings kafka;
    private final Publisher publisher;

    Followers(RedisStore redis, KafkaSettings kafka, Publisher publisher) {
        this.redis = redis;
        this.kafka = kafka;
        this.publisher = publisher;
    }

    /** The name is that of its offsets in Redis, and the reader in its dead letters. */
    public Follower start(String name, List<Topic> topics, Projection<?> projection) {
        Follower follower = new Follower(name, topics, projection, this);
        follower.start();
        return follower;
    }

    RedisStore redis() {
        return redis;
    }

    KafkaSettings kafka() {
        return kafka;
    }

    LogGap.Listener gapsOf(String follower) {
        return publisher.gapsOf(follower);
    }

    /** Returns once Kafka has the letter. */
    void deadLetter(DeadLetter letter) {
        try {
            RedisStore.await(publisher.deadLetter(letter));
        } catch (ProblemException e) {
            throw new IndexUnavailableException("Kafka did not take a dead letter");
        }
    }
}

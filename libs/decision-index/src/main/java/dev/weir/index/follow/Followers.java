package dev.weir.index.follow;

import dev.weir.index.redis.IndexUnavailableException;
import dev.weir.index.redis.RedisStore;
import dev.weir.index.redis.Slices;
import dev.weir.kafka.LogGap;
import dev.weir.kit.http.ProblemException;
import dev.weir.kit.publish.KafkaClients;
import dev.weir.kit.publish.Publisher;
import dev.weir.model.log.DeadLetter;
import dev.weir.model.log.Topic;
import io.smallrye.common.annotation.Identifier;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerConfig;

/** Starts followers, and holds what they all need. */
@Singleton
public final class Followers {
    private final RedisStore redis;
    private final KafkaClients kafka;
    private final Publisher publisher;

    Followers(RedisStore redis, KafkaClients kafka, Publisher publisher) {
        this.redis = redis;
        this.kafka = kafka;
        this.publisher = publisher;
    }

    /** What each follower's channel names as its kafka-configuration. */
    @Produces
    @Singleton
    @Identifier("follower")
    static Map<String, Object> consumerSettings() {
        return Map.of(
                ConsumerConfig.MAX_POLL_RECORDS_CONFIG,
                FollowerSession.MAX_BATCH,
                ConsumerConfig.FETCH_MAX_BYTES_CONFIG,
                Slices.MAX_BYTES,
                ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG,
                (int) FollowerSession.POLL.toMillis(),
                ConsumerConfig.METADATA_MAX_AGE_CONFIG,
                10_000);
    }

    /** The name is that of its offsets in Redis and the reader in its dead letters. Its channel is index-NAME. */
    public Follower start(String name, List<Topic> topics, Projection<?> projection) {
        Follower follower = new Follower(name, topics, projection, this);
        kafka.poll("index-" + name, follower::run);
        return follower;
    }

    RedisStore redis() {
        return redis;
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

package dev.weir.index.follow;

import dev.weir.index.redis.RedisStore;
import dev.weir.kafka.KafkaSettings;
import dev.weir.model.log.DeadLetter;
import dev.weir.model.log.Topic;
import java.util.List;
import java.util.function.Consumer;

/**
 * What every follower of a process needs.
 *
 * @param deadLetters returns once Kafka has the letter, and throws if it has not
 */
public record Followers(RedisStore redis, KafkaSettings kafka, Consumer<DeadLetter> deadLetters) {
    /** The name is that of its offsets in Redis, and the reader in its dead letters. */
    public Follower start(String name, List<Topic> topics, Projection<?> projection) {
        Follower follower = new Follower(name, topics, projection, this);
        follower.start();
        return follower;
    }
}

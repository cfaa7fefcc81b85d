package dev.weir.alert.decider;

import dev.weir.alert.index.Indexes;
import dev.weir.alert.startup.Installation;
import dev.weir.kit.redis.DecisionProjection;
import dev.weir.kit.redis.RedisStore;
import dev.weir.model.log.Topic;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.util.List;

/** Follows decisions into Redis. Gateways wait on it, so it does nothing more; the review index does the rest. */
@Startup
@Singleton
final class DecisionIndexer {
    DecisionIndexer(Indexes indexes, RedisStore redis, Installation installation) {
        indexes.start(
                DecisionProjection.NAME,
                List.of(Topic.DECISIONS),
                new DecisionProjection(redis, installation.history()));
    }
}

package dev.weir.alert.decide;

import dev.weir.alert.index.Indexes;
import dev.weir.alert.startup.Installation;
import dev.weir.index.decision.DecisionProjection;
import dev.weir.index.redis.RedisEndpoint;
import dev.weir.index.redis.RedisStore;
import dev.weir.model.log.Topic;
import io.quarkus.runtime.Startup;
import io.vertx.core.Vertx;
import jakarta.inject.Singleton;
import java.util.List;

/**
 * Follows decisions into Redis. Gateways wait on it, so it leaves all else to the review index, and has a connection of
 * its own, on which no export is ahead of it.
 */
@Startup
@Singleton
final class DecisionIndexer {
    DecisionIndexer(Vertx vertx, Indexes indexes, Installation installation) {
        RedisStore redis = new RedisStore(vertx, RedisEndpoint.fromEnvironment(System.getenv()));
        indexes.start(
                DecisionProjection.NAME,
                List.of(Topic.DECISIONS),
                new DecisionProjection(redis, installation.history()),
                redis);
    }
}

package dev.weir.alert.decide;

import dev.weir.alert.index.Indexes;
import dev.weir.alert.role.DecidePart;
import dev.weir.alert.startup.Installation;
import dev.weir.index.decision.DecisionProjection;
import dev.weir.index.redis.RedisStore;
import dev.weir.model.log.Topic;
import jakarta.inject.Singleton;
import java.util.List;

/** Follows decisions into Redis. Gateways wait on it, so it leaves all else to the review index. */
@Singleton
final class DecisionIndexer implements DecidePart {
    DecisionIndexer(RedisStore redis, Indexes indexes, Installation installation) {

        indexes.start(
                DecisionProjection.NAME,
                List.of(Topic.DECISIONS),
                new DecisionProjection(redis, installation.history()));
    }
}

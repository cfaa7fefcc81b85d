package dev.weir.ingest.event;

import dev.weir.index.decision.DecisionIndex;
import dev.weir.index.decision.OutcomeSubscription;
import dev.weir.index.redis.IndexUnavailableException;
import dev.weir.index.redis.RedisStore;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.util.function.Consumer;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.HealthCheckResponseBuilder;
import org.eclipse.microprofile.health.Readiness;

/** Down until the index in Redis can answer a waiting call. */
@Singleton
class ReplyHealth {
    @Produces
    @Singleton
    @Readiness
    HealthCheck index(DecisionIndex index, OutcomeSubscription subscription) {
        return check("index", reply -> {
            boolean caughtUp = RedisStore.await(index.isCaughtUp());
            boolean subscribed = subscription.isSubscribed();
            reply.status(caughtUp && subscribed).withData("caughtUp", caughtUp).withData("subscribed", subscribed);
        });
    }

    @Produces
    @Singleton
    @Readiness
    HealthCheck policy(DecisionIndex index) {
        return check("policy", reply -> reply.status(RedisStore.await(index.hasPolicy())));
    }

    private static HealthCheck check(String name, Consumer<HealthCheckResponseBuilder> probe) {
        return () -> {
            HealthCheckResponseBuilder reply = HealthCheckResponse.named(name);
            try {
                probe.accept(reply);
            } catch (IndexUnavailableException e) {
                reply.down().withData("cause", e.getMessage());
            }
            return reply.build();
        };
    }
}

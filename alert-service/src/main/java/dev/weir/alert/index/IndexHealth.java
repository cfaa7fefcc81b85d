package dev.weir.alert.index;

import static java.util.Objects.requireNonNullElse;

import dev.weir.index.follow.Follower;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.HealthCheckResponseBuilder;
import org.eclipse.microprofile.health.Readiness;

/** Down while an index is held up or being rebuilt. */
@Readiness
@Singleton
class IndexHealth implements HealthCheck {
    private final Indexes indexes;

    IndexHealth(Indexes indexes) {
        this.indexes = indexes;
    }

    @Override
    public HealthCheckResponse call() {
        HealthCheckResponseBuilder reply = HealthCheckResponse.named("indexes").up();
        for (Follower follower : indexes.running()) {
            Follower.Status status = follower.status();
            reply.withData(follower.name() + ".lagRecords", status.lag());
            if (!status.caughtUp()) {
                reply.down()
                        .withData(follower.name() + ".problem", requireNonNullElse(status.problem(), "catching up"));
            }
        }
        return reply.build();
    }
}

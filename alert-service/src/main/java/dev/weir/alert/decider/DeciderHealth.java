package dev.weir.alert.decider;

import jakarta.inject.Singleton;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.HealthCheckResponseBuilder;
import org.eclipse.microprofile.health.Readiness;

/** Down until the decider has joined its group, and while it waits for a policy. */
@Readiness
@Singleton
class DeciderHealth implements HealthCheck {
    private final DeciderThread decider;

    DeciderHealth(DeciderThread decider) {
        this.decider = decider;
    }

    @Override
    public HealthCheckResponse call() {
        HealthCheckResponseBuilder reply = HealthCheckResponse.named("decider").up();
        decider.problem().ifPresent(problem -> reply.down().withData("problem", problem));
        return reply.build();
    }
}

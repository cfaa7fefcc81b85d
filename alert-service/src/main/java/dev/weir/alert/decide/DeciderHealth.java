package dev.weir.alert.decide;

import dev.weir.alert.role.RoleSettings;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.HealthCheckResponseBuilder;
import org.eclipse.microprofile.health.Readiness;

/**
 * Down until the decider has joined its group, and while it waits for a policy. The job's reports pass through the
 * decider, so only this lag tells a slow decider from a slow job.
 */
@Readiness
@Singleton
class DeciderHealth implements HealthCheck {
    private final RoleSettings settings;
    private final Provider<DeciderThread> running;

    DeciderHealth(RoleSettings settings, Provider<DeciderThread> running) {
        this.settings = settings;
        this.running = running;
    }

    @Override
    public HealthCheckResponse call() {
        if (!settings.role().decides()) {
            return HealthCheckResponse.named("decider")
                    .up()
                    .withData("runsHere", false)
                    .build();
        }
        DeciderThread decider = running.get();
        HealthCheckResponseBuilder reply =
                HealthCheckResponse.named("decider").up().withData("lagRecords", decider.lagRecords());
        decider.problem().ifPresent(problem -> reply.down().withData("problem", problem));
        return reply.build();
    }
}

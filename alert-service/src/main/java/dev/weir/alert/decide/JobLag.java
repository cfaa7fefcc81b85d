package dev.weir.alert.decide;

import dev.weir.index.progress.JobProgress;
import dev.weir.index.redis.IndexUnavailableException;
import dev.weir.index.redis.RedisStore;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.HealthCheckResponseBuilder;
import org.eclipse.microprofile.health.Readiness;

/** How far the job's last report trails the clock. Always up: analysts need this service most when the job is not. */
@Startup
@Readiness
@Singleton
class JobLag implements HealthCheck {
    private static final Duration BEHIND = Duration.ofSeconds(2);

    private final JobProgress progress;
    private final Clock clock;

    JobLag(JobProgress progress, Clock clock, MeterRegistry metrics) {
        this.progress = progress;
        this.clock = clock;
        Gauge.builder(
                        "weir.job.lag",
                        () -> lag().map(lag -> lag.toMillis() / 1000.0).orElse(Double.NaN))
                .description("How far the time up to which the job has handled its input trails the clock")
                .baseUnit("seconds")
                .register(metrics);
    }

    @Override
    public HealthCheckResponse call() {
        HealthCheckResponseBuilder reply = HealthCheckResponse.named("join-job").up();
        lag().ifPresentOrElse(
                        lag -> reply.withData("state", lag.compareTo(BEHIND) > 0 ? "behind" : "current")
                                .withData("lagMs", lag.toMillis()),
                        () -> reply.withData("state", "unknown"));
        return reply.build();
    }

    private Optional<Duration> lag() {
        try {
            long timeMillis = RedisStore.await(progress.timeMillis());
            return timeMillis == 0
                    ? Optional.empty()
                    : Optional.of(Duration.ofMillis(Math.max(0, clock.millis() - timeMillis)));
        } catch (IndexUnavailableException e) {
            return Optional.empty();
        }
    }
}

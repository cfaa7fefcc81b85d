package dev.weir.index.progress;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.Startup;
import io.vertx.core.Vertx;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Reception;
import jakarta.inject.Singleton;
import java.util.OptionalLong;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.HealthCheckResponseBuilder;
import org.eclipse.microprofile.health.Readiness;

/**
 * Samples the job's lag, so that no scrape waits for Redis. The check is always up: a pending reply serves a gateway
 * better than no instance, and analysts need the console most when the job is behind.
 */
@Startup
@Readiness
@Singleton
class JobHealth implements HealthCheck {
    private static final long SAMPLE_MILLIS = 1_000;

    private final long timer;
    private volatile OptionalLong lagMillis = OptionalLong.empty();

    @SuppressWarnings("FutureReturnValueIgnored") // A failure shows as an unknown lag.
    JobHealth(
            JobProgress progress,
            Vertx vertx,
            MeterRegistry metrics,
            @ConfigProperty(name = "job-lag.gauge") String gauge) {
        timer = vertx.setPeriodic(
                SAMPLE_MILLIS,
                fired -> progress.lagMillis()
                        .whenComplete((lag, failure) -> lagMillis = failure == null ? lag : OptionalLong.empty()));
        Gauge.builder(gauge, () -> lagMillis.stream().asDoubleStream().findAny().orElse(Double.NaN) / 1000)
                .description("How far decisions are behind the log; NaN while that is unknown")
                .baseUnit("seconds")
                .register(metrics);
    }

    void stop(@Observes(notifyObserver = Reception.IF_EXISTS) ShutdownEvent event, Vertx vertx) {
        vertx.cancelTimer(timer);
    }

    @Override
    public HealthCheckResponse call() {
        OptionalLong lag = lagMillis;
        HealthCheckResponseBuilder reply =
                HealthCheckResponse.named("job").up().withData("current", JobProgress.isTolerated(lag));
        lag.ifPresent(millis -> reply.withData("behindMs", millis));
        return reply.build();
    }
}

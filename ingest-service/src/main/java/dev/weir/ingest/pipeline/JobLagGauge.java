package dev.weir.ingest.pipeline;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.Startup;
import io.vertx.core.Vertx;
import jakarta.inject.Singleton;

/** Samples the job's lag, so that a scrape never waits for Redis. */
@Startup
@Singleton
class JobLagGauge {
    private static final long SAMPLE_MILLIS = 1000;

    private final JobLag lag;
    private volatile double seconds = Double.NaN;

    JobLagGauge(JobLag lag, Vertx vertx, MeterRegistry metrics) {
        this.lag = lag;
        Gauge.builder("weir.ingest.job.lag", () -> seconds)
                .description("How far decisions are behind the log; NaN while that is unknown")
                .baseUnit("seconds")
                .register(metrics);
        vertx.setPeriodic(SAMPLE_MILLIS, timer -> sample());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A failure shows as NaN.
    private void sample() {
        lag.millis().whenComplete((millis, failure) -> {
            seconds = failure == null && millis.isPresent() ? millis.getAsLong() / 1000.0 : Double.NaN;
        });
    }
}

package dev.weir.fingerprint.guard;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;

/** The SDK keeps quiet about a refusal, so this metric is where an operator learns of it. */
final class Refusals {
    private Refusals() {}

    static Counter counter(String reason, MeterRegistry metrics) {
        return Counter.builder("weir.fingerprints.refused")
                .description("Reports that a guard of the public endpoint refused")
                .tag("reason", reason)
                .register(metrics);
    }
}

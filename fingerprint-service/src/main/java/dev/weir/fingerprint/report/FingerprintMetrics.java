package dev.weir.fingerprint.report;

import dev.weir.fingerprint.score.Flag;
import dev.weir.model.fingerprint.Fingerprint;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.HashMap;
import java.util.Map;

/** Counts the fingerprints that Kafka has taken. */
final class FingerprintMetrics {
    private final DistributionSummary scores;
    private final Map<String, Counter> byFlag = new HashMap<>();

    FingerprintMetrics(MeterRegistry metrics) {
        scores = DistributionSummary.builder("weir.fingerprints.risk.score")
                .description("The risk scores of accepted fingerprints")
                .serviceLevelObjectives(9, 39, 69, 99)
                .register(metrics);
        for (Flag flag : Flag.values()) {
            byFlag.put(
                    flag.jsonName(),
                    Counter.builder("weir.fingerprints.flags")
                            .description("Accepted fingerprints that raised a flag")
                            .tag("flag", flag.jsonName())
                            .register(metrics));
        }
    }

    void count(Fingerprint fingerprint) {
        scores.record(fingerprint.riskScore());
        fingerprint.flags().stream().map(byFlag::get).forEach(Counter::increment);
    }
}

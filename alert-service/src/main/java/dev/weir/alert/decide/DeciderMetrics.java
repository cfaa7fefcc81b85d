package dev.weir.alert.decide;

import static java.util.Objects.requireNonNull;

import dev.weir.model.decision.Decision;
import dev.weir.model.decision.Verdict;
import dev.weir.model.fingerprint.FingerprintMatch;
import dev.weir.model.log.JobOutput;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.LongStream;

/** What the decider has decided since it started. */
final class DeciderMetrics {
    private static final Duration[] LATENCY_BUCKETS = LongStream.of(5, 10, 25, 50, 100, 250, 500, 1_000, 5_000, 30_000)
            .mapToObj(Duration::ofMillis)
            .toArray(Duration[]::new);

    private final Timer latency;
    private final Counter revisions;
    private final RuleMetrics rules;
    private final Map<Verdict, Counter> verdicts = new EnumMap<>(Verdict.class);
    private final Map<FingerprintMatch.Status, Counter> joins = new EnumMap<>(FingerprintMatch.Status.class);

    DeciderMetrics(MeterRegistry metrics) {
        latency = Timer.builder("weir.decision.latency")
                .description("From an event's arrival in Kafka to that of its first decision")
                .serviceLevelObjectives(LATENCY_BUCKETS)
                .register(metrics);
        rules = new RuleMetrics(metrics);
        revisions = Counter.builder("weir.revisions")
                .description("Revisions after the first")
                .register(metrics);
        for (Verdict verdict : Verdict.values()) {
            verdicts.put(
                    verdict,
                    Counter.builder("weir.decisions")
                            .description("First decisions")
                            .tag("verdict", verdict.jsonName())
                            .register(metrics));
        }
        for (FingerprintMatch.Status status : FingerprintMatch.Status.values()) {
            joins.put(
                    status,
                    Counter.builder("weir.fingerprint.joins")
                            .description("Events with a device that reached a status; the match rate is"
                                    + " matched / (matched + missing)")
                            .tag("status", status.jsonName())
                            .register(metrics));
        }
    }

    void decided(JobOutput.Facts facts, Decision decision, long appendedMillis) {
        if (facts.event().isProbe()) {
            return;
        }
        rules.decided(decision);
        int revision = facts.revision();
        if (revision == 1) {
            latency.record(Duration.ofMillis(Math.max(0, appendedMillis - facts.timeMillis())));
            requireNonNull(verdicts.get(decision.verdict())).increment();
        } else {
            revisions.increment();
        }
        FingerprintMatch.Status status = facts.fingerprints().get(revision - 1).status();
        boolean isNew = revision == 1 || facts.fingerprints().get(revision - 2).status() != status;
        if (isNew && facts.event().deviceId() != null) {
            requireNonNull(joins.get(status)).increment();
        }
    }
}

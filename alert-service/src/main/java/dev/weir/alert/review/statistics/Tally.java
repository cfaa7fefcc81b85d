package dev.weir.alert.review.statistics;

import dev.weir.model.decision.Decision;
import dev.weir.model.decision.Verdict;
import dev.weir.model.fingerprint.FingerprintMatch;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Named counters. Each event counts as its latest revision has it, but latency is that of its first. */
final class Tally {
    private static final String VERDICT = "verdict:";
    private static final String FINGERPRINT = "fingerprint:";
    private static final String RULE = "rule:";
    private static final String SHADOW = "shadow:";
    private static final String LATENCY = "latency:";
    /** Between one power of two and the next, so a percentile is at most a quarter too high. */
    private static final int BUCKETS_PER_DOUBLING = 4;

    private final Map<String, Long> counts = new TreeMap<>();

    void add(String name, long count) {
        counts.merge(name, count, Long::sum);
        counts.remove(name, 0L);
    }

    /** With -1, takes back a revision that a later one replaces. */
    void add(Decision decision, int sign) {
        add(VERDICT + decision.verdict().jsonName(), sign);
        if (decision.event().deviceId() != null) {
            add(FINGERPRINT + decision.fingerprint().status().jsonName(), sign);
        }
        decision.reasons().forEach(reason -> add(RULE + reason.rule(), sign));
        decision.shadow().forEach(reason -> add(SHADOW + reason.rule(), sign));
    }

    void addLatency(long millis) {
        long step = Math.max(1, Long.highestOneBit(millis) / BUCKETS_PER_DOUBLING);
        add(LATENCY + Math.max(0, (millis + step - 1) / step * step), 1);
    }

    Map<String, Long> counts() {
        return counts;
    }

    Figures figures(Instant time) {
        Map<String, Long> verdicts = new LinkedHashMap<>();
        Arrays.stream(Verdict.values())
                .map(Verdict::jsonName)
                .forEach(name -> verdicts.put(name, count(VERDICT + name)));
        Map<String, Long> fingerprints = new LinkedHashMap<>();
        Arrays.stream(FingerprintMatch.Status.values())
                .map(FingerprintMatch.Status::jsonName)
                .forEach(name -> fingerprints.put(name, count(FINGERPRINT + name)));
        long matched = count(FINGERPRINT + FingerprintMatch.Status.MATCHED.jsonName());
        long settled = matched + count(FINGERPRINT + FingerprintMatch.Status.MISSING.jsonName());
        return new Figures(
                time,
                verdicts.values().stream().mapToLong(Long::longValue).sum(),
                verdicts,
                latency(0.5),
                latency(0.99),
                fingerprints,
                settled == 0 ? null : (double) matched / settled,
                under(RULE),
                under(SHADOW));
    }

    private long count(String name) {
        return counts.getOrDefault(name, 0L);
    }

    private Map<String, Long> under(String prefix) {
        Map<String, Long> found = new TreeMap<>();
        counts.forEach((name, count) -> {
            if (name.startsWith(prefix)) {
                found.put(name.substring(prefix.length()), count);
            }
        });
        return found;
    }

    private @Nullable Long latency(double share) {
        Map<Long, Long> buckets = new TreeMap<>();
        under(LATENCY).forEach((bound, count) -> buckets.put(Long.valueOf(bound), count));
        double left = share
                * (double) buckets.values().stream().mapToLong(Long::longValue).sum();
        for (Map.Entry<Long, Long> bucket : buckets.entrySet()) {
            left -= bucket.getValue().doubleValue();
            if (left <= 0) {
                return bucket.getKey();
            }
        }
        return null;
    }
}

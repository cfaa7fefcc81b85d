package dev.weir.alert.review.statistics;

import com.google.common.collect.Maps;
import dev.weir.ledger.events.Tally;
import dev.weir.model.decision.Verdict;
import dev.weir.model.fingerprint.FingerprintMatch;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The events of one minute, or of several, that begin at a time.
 *
 * @param latencyP50Ms from the event's arrival in Kafka to that of its first decision
 * @param fingerprints by status, among the events with a device
 * @param matchRate matched, among the matched and the missing
 * @param withoutDevice the payments that named no device, as when a browser blocks the SDK
 * @param overallMatchRate matched, among the matched, the missing and those payments
 * @param rules how often each rule fired
 * @param ruleErrors how often each rule failed, live or in shadow
 */
public record Figures(
        Instant time,
        long events,
        Map<String, Long> verdicts,
        @Nullable Long latencyP50Ms,
        @Nullable Long latencyP99Ms,
        Map<String, Long> fingerprints,
        @Nullable Double matchRate,
        long withoutDevice,
        @Nullable Double overallMatchRate,
        Map<String, Long> rules,
        Map<String, Long> shadowRules,
        Map<String, Long> ruleErrors) {

    static Figures of(Instant time, Tally tally) {
        Map<String, Long> verdicts = each(Stream.of(Verdict.values()).map(Verdict::jsonName), Tally.VERDICT, tally);
        long matched = tally.count(Tally.FINGERPRINT + FingerprintMatch.Status.MATCHED.jsonName());
        long settled = matched + tally.count(Tally.FINGERPRINT + FingerprintMatch.Status.MISSING.jsonName());
        long withoutDevice = tally.count(Tally.FINGERPRINT + Tally.NO_DEVICE);
        return new Figures(
                time,
                verdicts.values().stream().mapToLong(Long::longValue).sum(),
                verdicts,
                latency(tally, 0.5),
                latency(tally, 0.99),
                each(
                        Stream.of(FingerprintMatch.Status.values()).map(FingerprintMatch.Status::jsonName),
                        Tally.FINGERPRINT,
                        tally),
                settled == 0 ? null : (double) matched / settled,
                withoutDevice,
                settled + withoutDevice == 0 ? null : (double) matched / (settled + withoutDevice),
                each(tally.under(Tally.RULE).keySet().stream(), Tally.RULE, tally),
                each(tally.under(Tally.SHADOW).keySet().stream(), Tally.SHADOW, tally),
                each(tally.under(Tally.FAILED).keySet().stream(), Tally.FAILED, tally));
    }

    private static Map<String, Long> each(Stream<String> names, String prefix, Tally tally) {
        return Maps.toMap(names.iterator(), name -> tally.count(prefix + name));
    }

    private static @Nullable Long latency(Tally tally, double share) {
        Map<Long, Long> buckets = new TreeMap<>();
        tally.under(Tally.LATENCY).forEach((bound, count) -> buckets.put(Long.valueOf(bound), count.longValue()));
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

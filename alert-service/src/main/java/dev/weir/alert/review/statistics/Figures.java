package dev.weir.alert.review.statistics;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The events of one minute, or of several, that begin at a time.
 *
 * @param latencyP50Ms from the event's arrival in Kafka to that of its first decision
 * @param fingerprints by status, among the events with a device
 * @param matchRate matched, among the matched and the missing
 * @param rules how often each rule fired
 */
public record Figures(
        Instant time,
        long events,
        Map<String, Long> verdicts,
        @Nullable Long latencyP50Ms,
        @Nullable Long latencyP99Ms,
        Map<String, Long> fingerprints,
        @Nullable Double matchRate,
        Map<String, Long> rules,
        Map<String, Long> shadowRules) {}

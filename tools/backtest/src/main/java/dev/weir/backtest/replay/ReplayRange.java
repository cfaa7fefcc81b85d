package dev.weir.backtest.replay;

import static java.util.Objects.requireNonNull;

import dev.weir.job.stage.entity.device.DeviceJoin;
import dev.weir.kafka.KafkaSettings;
import dev.weir.model.event.Event;
import dev.weir.model.feature.FeatureDefinition;
import dev.weir.model.log.Input;
import dev.weir.model.log.JoinSettings;
import dev.weir.model.log.Topic;
import dev.weir.policy.Policy;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Which decisions a replay can compare.
 *
 * @param settings by the time from which they held
 * @param lostUpTo for each topic that retention has shortened, the time up to which records may be gone
 * @param labelReachMillis how far back any version of a policy reads labels: by merchant, and the installation's under ""
 */
record ReplayRange(
        long cutMillis,
        NavigableMap<Long, JoinSettings> settings,
        Map<Topic, Long> lostUpTo,
        Map<String, Long> labelReachMillis) {

    /** @param inForce whether a logged policy is to decide again */
    static ReplayRange find(KafkaSettings kafka, long cutMillis, Predicate<Input.PolicySubmitted> inForce) {
        NavigableMap<Long, JoinSettings> settings = new TreeMap<>(Map.of(Long.MIN_VALUE, JoinSettings.INITIAL));
        Map<String, Long> labelReach = new HashMap<>();
        try (TopicSnapshot reference = TopicSnapshot.of(kafka, List.of(Topic.REFERENCE))) {
            InputLog.merged(List.of(reference.records()), cutMillis).forEachRemaining(logged -> {
                if (logged.input() instanceof Input.SettingsChanged changed) {
                    settings.put(logged.timeMillis(), changed.settings());
                } else if (logged.input() instanceof Input.PolicySubmitted policy && inForce.test(policy)) {
                    labelReach.merge(owner(policy.merchantId()), labelReachOf(policy.features()), Math::max);
                }
            });
        }
        Map<Topic, Long> lostUpTo = new EnumMap<>(Topic.class);
        try (TopicSnapshot log =
                TopicSnapshot.of(kafka, List.of(Topic.EVENTS, Topic.FINGERPRINTS, Topic.LABELS, Topic.DECISIONS))) {
            for (TopicPartition partition : log.partitions()) {
                if (log.start(partition) > 0) {
                    Iterator<ConsumerRecord<String, byte[]>> left = log.records(partition);
                    Topic topic = Topic.named(partition.topic()).orElseThrow();
                    lostUpTo.merge(topic, left.hasNext() ? left.next().timestamp() : cutMillis, Math::max);
                }
            }
        }
        // Labels are rare and their ticks are compacted away, so the first one left may be far later than any loss.
        long expiredMillis = labelsExpiredUpTo(settings, System.currentTimeMillis());
        lostUpTo.computeIfPresent(Topic.LABELS, (topic, firstLeft) -> Math.min(firstLeft, expiredMillis));
        return new ReplayRange(cutMillis, settings, lostUpTo, labelReach);
    }

    /** The latest time that retention can have reached, under the span of today or a shorter one before. */
    static long labelsExpiredUpTo(NavigableMap<Long, JoinSettings> settings, long nowMillis) {
        return settings.entrySet().stream()
                .mapToLong(held -> Objects.requireNonNullElse(settings.higherKey(held.getKey()), nowMillis)
                        - held.getValue().labelMillis()
                        - Topic.REPLAY_SPAN.toMillis())
                .max()
                .orElseThrow();
    }

    /** With this policy in force as well. */
    ReplayRange under(Policy candidate, @Nullable String merchantId) {
        Map<String, Long> labelReach = new HashMap<>(labelReachMillis);
        labelReach.merge(owner(merchantId), labelReachOf(candidate.features()), Math::max);
        return new ReplayRange(cutMillis, settings, lostUpTo, labelReach);
    }

    JoinSettings settingsAt(long timeMillis) {
        return requireNonNull(settings.floorEntry(timeMillis)).getValue();
    }

    /** Whether the log still holds the decision, and all that it could have read. */
    boolean isWhole(Event event, long timeMillis) {
        long reachMillis = Math.max(
                labelReachMillis.getOrDefault(owner(null), 0L),
                labelReachMillis.getOrDefault(owner(event.merchantId()), 0L));
        return holds(Topic.DECISIONS, timeMillis)
                && holds(Topic.EVENTS, timeMillis - settingsAt(timeMillis).historyMillis())
                && (reachMillis == 0 || holds(Topic.LABELS, timeMillis - reachMillis))
                && (event.deviceId() == null
                        || holds(Topic.FINGERPRINTS, timeMillis - DeviceJoin.KNOWN_FOR.toMillis()));
    }

    /** Whether an event could get another revision after the cut. */
    boolean isOpen(long timeMillis) {
        return timeMillis + settingsAt(timeMillis).afterMillis() >= cutMillis;
    }

    private static String owner(@Nullable String merchantId) {
        return Objects.requireNonNullElse(merchantId, "");
    }

    private static long labelReachOf(Map<String, FeatureDefinition> features) {
        return features.values().stream()
                .filter(feature -> feature.label() != null)
                .mapToLong(feature -> feature.delayMillis() + feature.withinMillis())
                .max()
                .orElse(0);
    }

    private boolean holds(Topic topic, long timeMillis) {
        return timeMillis > lostUpTo.getOrDefault(topic, Long.MIN_VALUE);
    }
}

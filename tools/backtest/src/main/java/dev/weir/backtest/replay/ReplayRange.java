package dev.weir.backtest.replay;

import static java.util.Objects.requireNonNull;

import dev.weir.job.stage.entity.device.DeviceJoin;
import dev.weir.kafka.KafkaSettings;
import dev.weir.model.event.Event;
import dev.weir.model.log.Input;
import dev.weir.model.log.JoinSettings;
import dev.weir.model.log.Topic;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/**
 * Which decisions a replay can compare.
 *
 * @param settings by the time from which they held
 * @param lostUpTo for each topic that retention has shortened, the time up to which records may be gone
 */
record ReplayRange(long cutMillis, NavigableMap<Long, JoinSettings> settings, Map<Topic, Long> lostUpTo) {

    static ReplayRange find(KafkaSettings kafka, long cutMillis) {
        NavigableMap<Long, JoinSettings> settings = new TreeMap<>(Map.of(Long.MIN_VALUE, JoinSettings.INITIAL));
        try (TopicSnapshot reference = TopicSnapshot.of(kafka, List.of(Topic.REFERENCE))) {
            InputLog.merged(List.of(reference.records()), cutMillis).forEachRemaining(logged -> {
                if (logged.input() instanceof Input.SettingsChanged changed) {
                    settings.put(logged.timeMillis(), changed.settings());
                }
            });
        }
        Map<Topic, Long> lostUpTo = new EnumMap<>(Topic.class);
        try (TopicSnapshot log = TopicSnapshot.of(kafka, List.of(Topic.EVENTS, Topic.FINGERPRINTS, Topic.DECISIONS))) {
            for (TopicPartition partition : log.partitions()) {
                if (log.start(partition) > 0) {
                    Iterator<ConsumerRecord<String, byte[]>> left = log.records(partition);
                    Topic topic = Topic.named(partition.topic()).orElseThrow();
                    lostUpTo.merge(topic, left.hasNext() ? left.next().timestamp() : cutMillis, Math::max);
                }
            }
        }
        return new ReplayRange(cutMillis, settings, lostUpTo);
    }

    JoinSettings settingsAt(long timeMillis) {
        return requireNonNull(settings.floorEntry(timeMillis)).getValue();
    }

    /** Whether the log still holds the decision, and all that it could have read. */
    boolean isWhole(Event event, long timeMillis) {
        return holds(Topic.DECISIONS, timeMillis)
                && holds(Topic.EVENTS, timeMillis - settingsAt(timeMillis).historyMillis())
                && (event.deviceId() == null
                        || holds(Topic.FINGERPRINTS, timeMillis - DeviceJoin.KNOWN_FOR.toMillis()));
    }

    /** Whether an event could get another revision after the cut. */
    boolean isOpen(long timeMillis) {
        return timeMillis + settingsAt(timeMillis).afterMillis() >= cutMillis;
    }

    private boolean holds(Topic topic, long timeMillis) {
        return timeMillis > lostUpTo.getOrDefault(topic, Long.MIN_VALUE);
    }
}

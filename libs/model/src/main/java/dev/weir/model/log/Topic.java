package dev.weir.model.log;

import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Every topic of Weir, and the settings that it is created with. All are stamped by the broker. */
public enum Topic {
    /** Transactions, other events and imported history. */
    EVENTS("weir.events"),
    FINGERPRINTS("weir.fingerprints"),
    /** Policies, models, settings, list entries and profiles. Compaction removes its ticks, and what is swept. */
    REFERENCE("weir.reference"),
    /** Every label, with its event, for as long as the ledger has it, and the erasures of events. */
    LABELS("weir.labels"),
    ENRICHED("weir.enriched"),
    DECISIONS("weir.decisions"),
    /** Webhook endpoints, delivery outcomes, what analysts did to alerts, and erasures. */
    CONTROL("weir.control"),
    /** Hashed API keys, and the check value of the card hash key. Small enough for each service to hold. */
    KEYS("weir.keys"),
    DEAD_LETTERS("weir.dead-letters");

    /** The job reads these, and ticks go to each of their partitions. */
    public static final List<Topic> INPUTS = List.of(EVENTS, FINGERPRINTS, REFERENCE, LABELS);

    /** Inputs are kept this much longer than history, so that the decisions of this span can be replayed. */
    public static final Duration REPLAY_SPAN = Duration.ofDays(7);

    /** The consumer group that turns {@link #ENRICHED} into {@link #DECISIONS}. */
    public static final String DECIDER_GROUP = "weir-decider";

    public static final int MAX_RECORD_BYTES = 8 << 20;

    private static final Duration COMPACTION_STEP = Duration.ofMinutes(30);

    /** How long a record may stay on disk after it has expired or been replaced. */
    public static final Duration FORGETTING = Duration.ofDays(1);

    private final String topicName;

    Topic(String topicName) {
        this.topicName = topicName;
    }

    public static Optional<Topic> named(String topicName) {
        return Arrays.stream(values())
                .filter(t -> t.topicName.equals(topicName))
                .findFirst();
    }

    public String topicName() {
        return topicName;
    }

    /** Such a topic has one partition, because its order settles races, and it never expires by age. */
    public boolean isPermanent() {
        return this == REFERENCE || this == CONTROL || this == KEYS;
    }

    /** Labels are few, and each partition of an input costs ticks. */
    public int partitions(int usual) {
        return isPermanent() || this == LABELS ? 1 : usual;
    }

    /**
     * A permanent topic keeps its tombstones as long as the others keep records, so that a restored ledger misses none.
     * Those of lists and profiles stay for the ledger's span, or an old backup would bring deleted ones back for good.
     */
    public String retentionSetting() {
        return isPermanent() ? "delete.retention.ms" : "retention.ms";
    }

    public Map<String, String> configs(Spans spans) {
        Map<String, String> configs = new HashMap<>();
        configs.put("message.timestamp.type", "LogAppendTime");
        configs.put("max.message.bytes", String.valueOf(MAX_RECORD_BYTES));
        Duration kept = this == LABELS || this == REFERENCE ? spans.labels() : spans.history();
        configs.put(retentionSetting(), String.valueOf(kept.plus(REPLAY_SPAN).toMillis()));
        configs.put("cleanup.policy", isPermanent() ? "compact" : this == LABELS ? "compact,delete" : "delete");
        if (isPermanent() || this == LABELS) {
            configs.put("segment.ms", String.valueOf(COMPACTION_STEP.toMillis()));
            configs.put("max.compaction.lag.ms", String.valueOf(FORGETTING.toMillis()));
        } else {
            configs.put("segment.ms", String.valueOf(FORGETTING.toMillis()));
        }
        if (!isPermanent()) {
            configs.put("retention.bytes", "-1");
        }
        return configs;
    }
}

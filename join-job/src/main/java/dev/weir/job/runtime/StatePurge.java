package dev.weir.job.runtime;

import dev.weir.job.runtime.state.KeyState;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.runtime.state.KeyGroupRange;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;

/**
 * What is deleted or erased stays in RocksDB's files until they are rewritten, so each is rewritten at a certain age. RocksDB
 * looks at their ages only after a write, which on a quiet job must be made up. That changes no state.
 */
public final class StatePurge {
    public static final ConfigOption<Duration> PERIOD = ConfigOptions.key("weir.purge-period")
            .durationType()
            .defaultValue(Duration.ofDays(3))
            .withDescription("The age at which a file of the job's state is rewritten.");

    private static final int STIRS_PER_PERIOD = 24;
    private static final String UNUSED = "~purge";

    private final long stepMillis;
    private final String key;
    private long dueMillis = Long.MIN_VALUE;

    StatePurge(ReadableConfig settings, KeyGroupRange own, int keyGroups) {
        stepMillis = settings.get(PERIOD).dividedBy(STIRS_PER_PERIOD).toMillis();
        key = IntStream.iterate(0, number -> number + 1)
                .mapToObj(number -> UNUSED + number)
                .filter(candidate -> own.contains(KeyGroupRangeAssignment.assignToKeyGroup(candidate, keyGroups)))
                .findFirst()
                .orElseThrow();
    }

    /** One that belongs to this subtask. */
    String key() {
        return key;
    }

    /** Deletes nothing, from every column family. The checkpoint that follows writes that out. */
    void stirIfDue(KeyState state, long logTimeMillis) {
        if (logTimeMillis < dueMillis) {
            return;
        }
        dueMillis = logTimeMillis + stepMillis;
        state.remove(UNUSED);
        state.replaceList(UNUSED, List.of());
        state.removeCell(UNUSED, UNUSED);
        state.wakeAt(UNUSED, 0);
        state.cancelWake(UNUSED, 0);
    }
}

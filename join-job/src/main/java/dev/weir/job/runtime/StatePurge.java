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
 * looks at their ages only after a write, which on a quiet job must be made up. It changes no state, so it may follow the
 * wall clock, as RocksDB does.
 */
public final class StatePurge {
    public static final ConfigOption<Duration> PERIOD = ConfigOptions.key("weir.purge-period")
            .durationType()
            .defaultValue(Duration.ofDays(3))
            .withDescription("The age at which a file of the job's state is rewritten.");

    private static final int STIRS_PER_PERIOD = 24;
    private static final String UNUSED = "~purge";

    private final long stepNanos;
    private final String key;
    private long dueNanos = System.nanoTime();

    StatePurge(ReadableConfig settings, KeyGroupRange own, int keyGroups) {
        stepNanos = settings.get(PERIOD).dividedBy(STIRS_PER_PERIOD).toNanos();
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
    void stirIfDue(KeyState state) {
        if (System.nanoTime() - dueNanos < 0) {
            return;
        }
        dueNanos = System.nanoTime() + stepNanos;
        state.remove(UNUSED);
        state.replaceList(UNUSED, List.of());
        state.removeCell(UNUSED, UNUSED);
        state.wakeAt(UNUSED, 0);
        state.cancelWake(UNUSED, 0);
    }
}

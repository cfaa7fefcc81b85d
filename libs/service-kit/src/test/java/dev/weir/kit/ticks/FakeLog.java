package dev.weir.kit.ticks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;

/** Three partitions, each on a broker whose clock the test sets. */
final class FakeLog implements TickLog {
    static final int PARTITIONS = 3;

    final long[] skewMillis = new long[PARTITIONS];
    final List<Long> floors = new ArrayList<>();
    long clockMillis = 1_000_000_000;
    boolean down;

    private final long[] timeMillis = new long[PARTITIONS];

    /** Returns the append time. */
    long write(int partition) {
        long stamp = clockMillis + skewMillis[partition];
        timeMillis[partition] = Math.max(timeMillis[partition], stamp);
        return stamp;
    }

    /** The time that the job gives to the partition's last record. */
    long timeOf(int partition) {
        return timeMillis[partition];
    }

    long slowestPartitionMillis() {
        return Arrays.stream(timeMillis).min().orElseThrow();
    }

    @Override
    public Stamps tickAll(long floorMillis) throws IOException {
        if (down) {
            throw new IOException("no broker");
        }
        floors.add(floorMillis);
        LongSummaryStatistics stamps = new LongSummaryStatistics();
        for (int partition = 0; partition < PARTITIONS; partition++) {
            stamps.accept(write(partition));
            timeMillis[partition] = Math.max(timeMillis[partition], floorMillis);
        }
        return new Stamps(stamps.getMin(), stamps.getMax());
    }

    @Override
    public long highestInTails() {
        return Arrays.stream(timeMillis).max().orElseThrow();
    }
}

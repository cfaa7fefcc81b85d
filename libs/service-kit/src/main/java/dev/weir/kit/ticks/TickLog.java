package dev.weir.kit.ticks;

import java.io.IOException;

/** What ticking needs of the input topics. Calls block, for a bounded time. */
public interface TickLog {
    /** The least and the greatest append time of one round's ticks. */
    record Stamps(long leastMillis, long greatestMillis) {}

    /** Writes a tick to every partition. A floor of 0 is none. */
    Stamps tickAll(long floorMillis) throws IOException, InterruptedException;

    /** The highest append time or floor among the partitions' last records, whoever wrote them. */
    long highestInTails() throws IOException;
}

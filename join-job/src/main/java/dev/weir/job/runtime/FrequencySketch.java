package dev.weir.job.runtime;

import java.util.Arrays;
import org.apache.flink.util.MathUtils;

/** Tells roughly what has come up often of late. It holds no objects, so it costs the garbage collector nothing. */
final class FrequencySketch {
    /** A device comes up twice for one payment. */
    private static final int OFTEN = 3;

    /** The counts start afresh while most are still zero, so that few things share one. */
    private static final int COUNTS_PER_USE = 4;

    private final byte[] counts;
    private int uses;

    /** @param span how many uses are "of late" */
    FrequencySketch(int span) {
        counts = new byte[COUNTS_PER_USE * Math.max(1, span)];
    }

    /** Counts this use too. */
    boolean isOften(int hash) {
        if (++uses * COUNTS_PER_USE > counts.length) {
            Arrays.fill(counts, (byte) 0);
            uses = 1;
        }
        int place = Math.floorMod(MathUtils.bitMix(hash), counts.length);
        counts[place] = (byte) Math.min(OFTEN, counts[place] + 1);
        return counts[place] == OFTEN;
    }
}

package dev.weir.job.runtime;

import java.util.Arrays;
import org.apache.flink.util.MathUtils;

/** Tells roughly what has come up often of late. It holds no objects, so it costs the garbage collector nothing. */
final class Sightings {
    /** A device comes up twice for one payment. */
    private static final int OFTEN = 3;

    /** The counts start afresh while most are still zero, so that few things share one. */
    private static final int COUNTS_PER_SIGHTING = 4;

    private final byte[] counts;
    private int sightings;

    /** @param span how many sightings are "of late" */
    Sightings(int span) {
        counts = new byte[COUNTS_PER_SIGHTING * Math.max(1, span)];
    }

    /** Counts this sighting too. */
    boolean isOften(int hash) {
        if (++sightings * COUNTS_PER_SIGHTING > counts.length) {
            Arrays.fill(counts, (byte) 0);
            sightings = 1;
        }
        int place = Math.floorMod(MathUtils.bitMix(hash), counts.length);
        counts[place] = (byte) Math.min(OFTEN, counts[place] + 1);
        return counts[place] == OFTEN;
    }
}

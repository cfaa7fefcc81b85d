package dev.weir.job.runtime;

/**
 * The clock of Flink's timers in this job. Flink does not order timers of one timestamp, so each millisecond has two
 * halves: its spilled messages come first, and the stage's own timers second.
 */
final class HalfMillis {
    private HalfMillis() {}

    static long ofMessages(long timeMillis) {
        return 2 * timeMillis;
    }

    static long afterMessages(long timeMillis) {
        return 2 * timeMillis + 1;
    }

    static long toMillis(long halfMillis) {
        return Math.floorDiv(halfMillis, 2);
    }
}

package dev.weir.bench.load;

/** Finds the highest rate at which every request is answered and the p99 stays within 100 ms. */
public final class RateSearch {
    private static final double P99_LIMIT_MILLIS = 100;
    private static final double GROWTH = 1.5;
    private static final double PRECISION = 1.12;
    private static final int MAX_STEPS = 10;

    /** One run at a rate. */
    public interface Trial {
        boolean holds(int perSecond) throws InterruptedException;
    }

    private RateSearch() {}

    public static boolean withinLimit(Latencies run) {
        return run.answered() == run.requests() && run.p99() <= P99_LIMIT_MILLIS;
    }

    /** Returns 0 if no rate that it tried would do. */
    public static int highest(int firstRate, Trial trial) throws InterruptedException {
        int held = 0;
        int failed = Integer.MAX_VALUE;
        int rate = firstRate;
        for (int step = 0; step < MAX_STEPS && rate > 0 && held * PRECISION < failed; step++) {
            if (trial.holds(rate)) {
                held = rate;
            } else {
                failed = rate;
            }
            rate = failed == Integer.MAX_VALUE ? (int) (held * GROWTH) : (held + failed) / 2;
        }
        return held;
    }
}

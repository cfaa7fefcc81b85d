package dev.weir.bench.load;

import dev.weir.bench.report.BenchReport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;

/** The share of the cores that a virtual machine's host gave to others. A few percent, in bursts, ruins a p99. */
public final class Steal {
    private static final Path COUNTERS = Path.of("/proc/stat");
    private static final int STEAL_COLUMN = 7;
    private static final double TOLERATED_PERCENT = 1;
    private static final int USUAL_RUNS = 3;

    public interface Run<T, E extends Exception> {
        T run() throws E;
    }

    private Steal() {}

    /** Repeats a run from which the host stole, whatever its result. The last run counts. */
    public static <T, E extends Exception> T avoiding(BenchReport report, Run<T, E> run) throws E {
        return avoiding(report, Duration.ZERO, run);
    }

    /** A few short runs all fall into one burst, so they are repeated for up to this long while the host steals. */
    public static <T, E extends Exception> T avoiding(BenchReport report, Duration patience, Run<T, E> run) throws E {
        long beganNanos = System.nanoTime();
        for (int runs = 1; ; runs++) {
            long[] before = ticks();
            T result = run.run();
            double percent = percentBetween(before, ticks());
            boolean stolen = percent > TOLERATED_PERCENT;
            boolean mayRepeat = runs < USUAL_RUNS || System.nanoTime() - beganNanos < patience.toNanos();
            if (!stolen || !mayRepeat) {
                if (stolen || runs > 1) {
                    report.note("    the host took %.1f%% of the cores in the last of %d runs", percent, runs);
                }
                return result;
            }
        }
    }

    private static double percentBetween(long[] before, long[] after) {
        long all = Arrays.stream(after).sum() - Arrays.stream(before).sum();
        return 100.0 * (after[STEAL_COLUMN] - before[STEAL_COLUMN]) / Math.max(1, all);
    }

    /** Only Linux counts it. */
    private static long[] ticks() {
        if (!Files.exists(COUNTERS)) {
            return new long[STEAL_COLUMN + 1];
        }
        try {
            return Arrays.stream(Files.readAllLines(COUNTERS).get(0).split(" +"))
                    .skip(1)
                    .limit(STEAL_COLUMN + 1)
                    .mapToLong(Long::parseLong)
                    .toArray();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

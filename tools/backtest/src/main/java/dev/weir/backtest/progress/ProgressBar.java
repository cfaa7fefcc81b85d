package dev.weir.backtest.progress;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.Locale;
import java.util.function.LongSupplier;

/**
 * Shows how far a long task is. On a terminal it redraws one line; in a log or a pipe it adds a plain line now and then.
 * A short task shows nothing. Thread-safe.
 */
public final class ProgressBar implements AutoCloseable {
    private static final Duration REDRAW_STEP = Duration.ofMillis(200);
    private static final Duration LOG_STEP = Duration.ofSeconds(5);
    private static final int WIDTH = 24;
    private static final String ERASE_LINE = "\r\033[K";

    /** The launcher sets it, because Java cannot tell whether standard error is a terminal. */
    private static final String TERMINAL_PROPERTY = "weir.terminal";

    private final PrintWriter err;
    private final String label;
    private final long total;
    private final boolean terminal;
    private final LongSupplier nanos;
    private long done;
    private long shownAtNanos;
    private boolean drawn;

    /** A total of 0 stands for an unknown one. */
    public ProgressBar(PrintWriter err, String label, long total) {
        this(err, label, total, Boolean.getBoolean(TERMINAL_PROPERTY), System::nanoTime);
    }

    ProgressBar(PrintWriter err, String label, long total, boolean terminal, LongSupplier nanos) {
        this.err = err;
        this.label = label;
        this.total = total;
        this.terminal = terminal;
        this.nanos = nanos;
        this.shownAtNanos = nanos.getAsLong();
    }

    public synchronized void advance(long steps) {
        done += steps;
        long now = nanos.getAsLong();
        if (now - shownAtNanos < (terminal ? REDRAW_STEP : LOG_STEP).toNanos()) {
            return;
        }
        shownAtNanos = now;
        drawn = terminal;
        err.print(terminal ? ERASE_LINE + line() : line() + System.lineSeparator());
        err.flush();
    }

    /** Prints a line of its own, without garbling the bar. */
    public synchronized void note(String message) {
        erase();
        err.println(message);
    }

    @Override
    public synchronized void close() {
        erase();
        err.flush();
    }

    private void erase() {
        if (drawn) {
            err.print(ERASE_LINE);
            drawn = false;
        }
    }

    private String line() {
        if (total <= 0) {
            return String.format(Locale.ROOT, "%s %,d", label, done);
        }
        long shown = Math.min(done, total);
        int filled = (int) (shown * WIDTH / total);
        String bar = terminal ? " [" + "#".repeat(filled) + ".".repeat(WIDTH - filled) + "]" : "";
        return String.format(Locale.ROOT, "%s%s %d%% (%,d of %,d)", label, bar, shown * 100 / total, shown, total);
    }
}

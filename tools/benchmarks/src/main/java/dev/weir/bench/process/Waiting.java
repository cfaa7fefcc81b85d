package dev.weir.bench.process;

import java.io.IOException;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Polls for a change in another process. */
public final class Waiting {
    private static final Duration STEP = Duration.ofMillis(100);

    private Waiting() {}

    /** Returns how long it took. */
    public static Duration until(String what, Duration patience, BooleanSupplier done)
            throws IOException, InterruptedException {
        long began = System.nanoTime();
        while (!done.getAsBoolean()) {
            if (System.nanoTime() - began > patience.toNanos()) {
                throw new IOException("gave up waiting for " + what + " after " + patience.toSeconds() + " s");
            }
            Thread.sleep(STEP.toMillis());
        }
        return Duration.ofNanos(System.nanoTime() - began);
    }
}

package dev.weir.alert.log;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waits, on a thread that may block, for something that has to be asked after. */
public final class Pause {
    private static final Duration STEP = Duration.ofMillis(10);

    private Pause() {}

    /** Returns whether the condition came true in time. */
    public static boolean until(BooleanSupplier condition, Duration patience) {
        long deadline = System.nanoTime() + patience.toNanos();
        while (!condition.getAsBoolean()) {
            if (deadline - System.nanoTime() <= 0 || Thread.currentThread().isInterrupted()) {
                return false;
            }
            of(STEP);
        }
        return true;
    }

    public static void of(Duration length) {
        LockSupport.parkNanos(length.toNanos());
    }
}

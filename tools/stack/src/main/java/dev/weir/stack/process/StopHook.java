package dev.weir.stack.process;

import dev.weir.cli.ExitCode;
import java.util.concurrent.CountDownLatch;

/** Runs a clean-up once: on SIGINT or SIGTERM, or else when it is closed. */
public final class StopHook implements AutoCloseable {
    private final Runnable cleanUp;
    private final Thread hook = new Thread(this::onSignal, "stop");
    private volatile boolean awaited;

    public StopHook(Runnable cleanUp) {
        this.cleanUp = cleanUp;
        Runtime.getRuntime().addShutdownHook(hook);
    }

    /** Blocks until a signal ends the JVM. That is then the normal end, so the exit code is 0. */
    public void awaitSignal() throws InterruptedException {
        awaited = true;
        new CountDownLatch(1).await();
    }

    @Override
    public void close() {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException shuttingDown) {
            awaitEnd();
            return;
        }
        cleanUp.run();
    }

    private void onSignal() {
        cleanUp.run();
        if (awaited) {
            Runtime.getRuntime().halt(ExitCode.DONE);
        }
    }

    /** Whatever the signal made fail in the main thread is not worth a message. */
    private static void awaitEnd() {
        try {
            new CountDownLatch(1).await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}

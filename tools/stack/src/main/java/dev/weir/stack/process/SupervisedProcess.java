package dev.weir.stack.process;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** Keeps one process running until it is stopped. The quicker it dies, the longer each restart waits. */
public final class SupervisedProcess {
    private static final Duration FIRST_DELAY = Duration.ofMillis(200);
    private static final Duration LONGEST_DELAY = Duration.ofSeconds(10);
    private static final Duration STEADY_LIFE = Duration.ofSeconds(20);
    private static final long MAX_LOG_BYTES = 10L << 20;
    private static final int TAIL_LINES = 15;

    /** Called on the process's own supervising thread. */
    public interface Listener {
        void started(SupervisedProcess process);

        void died(SupervisedProcess process, String how, Duration restartDelay);
    }

    private final Launch launch;
    private final BoundedLog log;
    private final Listener listener;
    private final CountDownLatch stopping = new CountDownLatch(1);
    private final Thread thread;
    private volatile @Nullable Process process;

    public SupervisedProcess(Launch launch, Path logFolder, Listener listener) {
        this.launch = launch;
        this.log = new BoundedLog(logFolder.resolve(launch.name() + ".log"), MAX_LOG_BYTES);
        this.listener = listener;
        this.thread = new Thread(this::supervise, "supervise-" + launch.name());
    }

    public void start() {
        thread.setDaemon(true);
        thread.start();
    }

    public String name() {
        return launch.name();
    }

    public OptionalLong pid() {
        Process current = process;
        return current != null && current.isAlive() ? OptionalLong.of(current.pid()) : OptionalLong.empty();
    }

    public Path logFile() {
        return log.file();
    }

    public String logTail() {
        return log.tail(TAIL_LINES);
    }

    /** Lets it run on, but not start again. */
    public synchronized void cancelRestarts() {
        stopping.countDown();
    }

    /** Sends SIGTERM. */
    public void askToStop() {
        cancelRestarts();
        Process current = process;
        if (current != null) {
            // Process.destroy would also close its input, and the watchdog would kill it at once.
            current.toHandle().destroy();
        }
    }

    /** Returns false if the process outlived the grace, and was killed. */
    public boolean awaitStop(Duration grace) throws InterruptedException {
        Process current = process;
        if (current == null || current.waitFor(grace.toMillis(), MILLISECONDS)) {
            thread.join(FIRST_DELAY.toMillis());
            return true;
        }
        current.destroyForcibly().waitFor();
        return false;
    }

    private void supervise() {
        Duration delay = FIRST_DELAY;
        try {
            while (true) {
                long began = System.nanoTime();
                String how = runOnce();
                if (stopping.getCount() == 0) {
                    return;
                }
                if (System.nanoTime() - began > STEADY_LIFE.toNanos()) {
                    delay = FIRST_DELAY;
                }
                listener.died(this, how, delay);
                if (stopping.await(delay.toMillis(), MILLISECONDS)) {
                    return;
                }
                delay = Duration.ofMillis(Math.min(delay.toMillis() * 2, LONGEST_DELAY.toMillis()));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private String runOnce() throws InterruptedException {
        Process started;
        synchronized (this) {
            if (stopping.getCount() == 0) {
                return "was stopped";
            }
            try {
                started = launch.start();
            } catch (IOException e) {
                return "could not be started (" + e.getMessage() + ")";
            }
            process = started;
        }
        listener.started(this);
        try {
            log.drain(started.getInputStream());
        } catch (IOException e) {
            started.destroyForcibly();
        }
        return "ended with status " + started.waitFor();
    }
}

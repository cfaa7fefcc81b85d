package dev.weir.kit.ticks;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import org.jboss.logging.Logger;

/** The thread that runs {@link TickRounds}: one round at a time, promptly after writes and at a slow beat without. */
public final class Ticker implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(Ticker.class);

    /** Once the last write's interval has long closed, a beat only shows that the pipeline is alive. */
    private static final Duration QUIET_AFTER = Duration.ofSeconds(8);

    private static final Duration QUIET_BEAT = Duration.ofSeconds(1);
    private static final Duration RETRY_PAUSE = Duration.ofMillis(100);

    private final TickRounds rounds;
    private final Duration spacing;
    private final Duration idleBeat;
    private final Semaphore wakeUps = new Semaphore(0);
    private final Thread thread = new Thread(this::beat, "weir-ticks");
    private volatile long lastRoundNanos = System.nanoTime();
    private volatile long lastWriteNanos = System.nanoTime();
    private volatile boolean failing;

    public Ticker(TickRounds rounds, Duration spacing, Duration idleBeat) {
        this.rounds = rounds;
        this.spacing = spacing;
        this.idleBeat = idleBeat;
    }

    public void start() {
        thread.setDaemon(true);
        thread.start();
    }

    /** See {@link TickRounds#completeAfter}. */
    public <T> void completeAfter(long appendTimeMillis, CompletableFuture<T> write, T result) {
        rounds.completeAfter(appendTimeMillis, write, result);
        lastWriteNanos = System.nanoTime();
        wakeUps.release();
    }

    /** Whether the last round failed: some input partition takes no writes, which holds up every decision. */
    public boolean isFailing() {
        return failing;
    }

    public Duration sinceLastRound() {
        return Duration.ofNanos(System.nanoTime() - lastRoundNanos);
    }

    public long highestMillis() {
        return rounds.highestMillis();
    }

    public long stepBackMillis() {
        return rounds.stepBackMillis();
    }

    private void beat() {
        try {
            while (true) {
                long beganNanos = System.nanoTime();
                wakeUps.drainPermits();
                runRound();
                if (failing) {
                    pause(RETRY_PAUSE.toNanos());
                } else if (rounds.hasWaiters() || wakeUps.tryAcquire(beatNanos(), NANOSECONDS)) {
                    pause(beganNanos + spacing.toNanos() - System.nanoTime());
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private long beatNanos() {
        boolean quiet = System.nanoTime() - lastWriteNanos > QUIET_AFTER.toNanos();
        return Math.max(idleBeat.toNanos(), quiet ? QUIET_BEAT.toNanos() : 0);
    }

    private void runRound() throws InterruptedException {
        boolean wasCrawling = rounds.stepBackMillis() > 0;
        try {
            rounds.run();
            lastRoundNanos = System.nanoTime();
            if (failing) {
                LOG.info("Kafka takes ticks again");
            }
            failing = false;
        } catch (IOException | RuntimeException e) {
            if (!failing && !thread.isInterrupted()) {
                LOG.warnf("Kafka takes no ticks, so decisions wait: %s", e);
            }
            failing = true;
        }
        if (!wasCrawling && rounds.stepBackMillis() > 0) {
            LOG.warnf("A broker's clock is %d ms behind the log; time crawls until it catches up", stepBackMillis());
        }
    }

    /** Unlike sleep, this does not round up to whole milliseconds. */
    private static void pause(long nanos) throws InterruptedException {
        long untilNanos = System.nanoTime() + nanos;
        for (long left = nanos; left > 0; left = untilNanos - System.nanoTime()) {
            LockSupport.parkNanos(left);
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
        }
    }

    @Override
    public void close() {
        thread.interrupt();
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}

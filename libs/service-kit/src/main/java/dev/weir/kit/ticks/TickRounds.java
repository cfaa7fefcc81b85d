package dev.weir.kit.ticks;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;

/**
 * Moves every input partition's time past each acknowledged write, so that the job can handle the write at once and
 * whatever follows sorts after it. One thread runs the rounds; any thread may wait for one.
 *
 * <p>A record's time is the running maximum of its partition. While the broker's clock is behind that maximum, its
 * stamps move nothing, so each round carries a floor one millisecond above the highest time in the log.
 */
public final class TickRounds {
    /** Brokers' clocks differ a little. So small a lag is waited out, and a reply's time stays the record's. */
    static final long TOLERATED_LAG_MILLIS = 50;

    /** A jump forward and back may fall between two of our rounds, and be seen only by another service. */
    static final Duration TAIL_CHECK_INTERVAL = Duration.ofSeconds(5);

    private record Waiter(long timeMillis, CompletableFuture<?> write, Runnable passed) {}

    private final TickLog log;
    private final LongSupplier nanoTime;
    private List<Waiter> waiters = new ArrayList<>();
    private long highestMillis;
    private long nextTailCheckNanos;
    private volatile long stepBackMillis;

    public TickRounds(TickLog log, LongSupplier nanoTime) {
        this.log = log;
        this.nanoTime = nanoTime;
        this.nextTailCheckNanos = nanoTime.getAsLong();
    }

    /** Completes the write with its result once all partitions are past it. A write that has failed is forgotten. */
    public synchronized <T> void completeAfter(long appendTimeMillis, CompletableFuture<T> write, T result) {
        highestMillis = Math.max(highestMillis, appendTimeMillis);
        waiters.add(new Waiter(highestMillis, write, () -> write.complete(result)));
    }

    public synchronized boolean hasWaiters() {
        return !waiters.isEmpty();
    }

    /** The highest append time or floor seen so far. */
    public synchronized long highestMillis() {
        return highestMillis;
    }

    /** How far the broker's clock is behind the log's time. It is 0 unless the clock has stepped back. */
    public long stepBackMillis() {
        return stepBackMillis;
    }

    /** Runs one round. Those whom it did not pass, after a tie or a failure, wait for the next. */
    public void run() throws IOException, InterruptedException {
        // Taken before the tails are read, so that the tails include whatever lies before these writes.
        List<Waiter> due = takeWaiters();
        try {
            long reachedMillis = tick();
            for (Waiter waiter : due) {
                if (waiter.timeMillis() < reachedMillis) {
                    waiter.passed().run();
                }
            }
        } finally {
            putBack(due);
        }
    }

    /** Returns a time that every partition has reached, or 0 if this round has only found a step back. */
    private long tick() throws IOException, InterruptedException {
        boolean crawling = stepBackMillis > 0;
        long tailsMillis = 0;
        if (crawling || nanoTime.getAsLong() - nextTailCheckNanos >= 0) {
            tailsMillis = log.highestInTails();
            nextTailCheckNanos = nanoTime.getAsLong() + TAIL_CHECK_INTERVAL.toNanos();
        }
        long beforeMillis = raiseHighest(tailsMillis);
        long floorMillis = crawling ? beforeMillis + 1 : 0;
        TickLog.Stamps stamps = log.tickAll(floorMillis);
        raiseHighest(Math.max(stamps.greatestMillis(), floorMillis));
        long lagMillis = beforeMillis - stamps.leastMillis();
        stepBackMillis = lagMillis > TOLERATED_LAG_MILLIS ? lagMillis : 0;
        return stepBackMillis > 0 ? floorMillis : Math.max(stamps.leastMillis(), floorMillis);
    }

    private synchronized long raiseHighest(long timeMillis) {
        highestMillis = Math.max(highestMillis, timeMillis);
        return highestMillis;
    }

    private synchronized List<Waiter> takeWaiters() {
        List<Waiter> taken = waiters;
        waiters = new ArrayList<>();
        return taken;
    }

    private synchronized void putBack(List<Waiter> due) {
        due.removeIf(waiter -> waiter.write().isDone());
        waiters.addAll(0, due);
    }
}

package dev.weir.kit.publish;

import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Runs work in bunches that are at least a spacing apart; after a quiet spell, at once. A bunch of writes travels the
 * whole pipeline as one request on each hop, and those requests cost far more than the records in them.
 */
final class Bunching implements Executor {
    private final ScheduledExecutorService thread;
    private final long spacingNanos;
    private final Queue<Runnable> waiting = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean scheduled = new AtomicBoolean();
    private volatile long nextBunchNanos = System.nanoTime();

    Bunching(ScheduledExecutorService thread, Duration spacing) {
        this.thread = thread;
        this.spacingNanos = spacing.toNanos();
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The work reports its own failures.
    public void execute(Runnable work) {
        waiting.add(work);
        if (scheduled.compareAndSet(false, true)) {
            thread.schedule(this::runBunch, nextBunchNanos - System.nanoTime(), TimeUnit.NANOSECONDS);
        }
    }

    private void runBunch() {
        nextBunchNanos = System.nanoTime() + spacingNanos;
        scheduled.set(false);
        for (Runnable work = waiting.poll(); work != null; work = waiting.poll()) {
            work.run();
        }
    }
}

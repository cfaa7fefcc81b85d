package dev.weir.kit.batch;

import java.util.concurrent.Executor;

/** Passes all the tasks of one turn of an event loop on as one, so that the target's thread wakes once for them. */
public final class BatchingExecutor implements Executor {
    private final Executor target;
    private final Batcher<Runnable> tasks = new Batcher<>(this::atEndOfTurn, batch -> batch.forEach(Runnable::run));

    public BatchingExecutor(Executor target) {
        this.target = target;
    }

    @Override
    public void execute(Runnable task) {
        tasks.add(task);
    }

    private void atEndOfTurn(Runnable batch) {
        EventLoops.END_OF_TURN.execute(() -> target.execute(batch));
    }
}

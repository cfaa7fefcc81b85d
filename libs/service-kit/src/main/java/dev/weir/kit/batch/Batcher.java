package dev.weir.kit.batch;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** Gathers items from any thread, and hands on all that have come by the time an executor gets to the first. */
public final class Batcher<T> {

    private final Executor when;
    private final Consumer<List<T>> handler;
    private List<T> waiting = new ArrayList<>();

    public Batcher(Executor when, Consumer<List<T>> handler) {
        this.when = when;
        this.handler = handler;
    }

    public void add(T item) {
        boolean first;
        synchronized (this) {
            first = waiting.isEmpty();
            waiting.add(item);
        }
        if (first) {
            when.execute(() -> handler.accept(take()));
        }
    }

    private synchronized List<T> take() {
        List<T> taken = waiting;
        waiting = new ArrayList<>();
        return taken;
    }
}

package dev.weir.backtest.disk;

import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;

/** Merges sorted iterators. Of equal items, the one from the earlier iterator comes first. */
public final class Merge<T> implements Iterator<T> {
    private record Head<T>(T item, int source) {}

    private final List<? extends Iterator<T>> sources;
    private final PriorityQueue<Head<T>> heads;

    public Merge(List<? extends Iterator<T>> sources, Comparator<T> order) {
        this.sources = sources;
        this.heads = new PriorityQueue<>(
                Comparator.<Head<T>, T>comparing(Head::item, order).thenComparingInt(Head::source));
        for (int source = 0; source < sources.size(); source++) {
            advance(source);
        }
    }

    @Override
    public boolean hasNext() {
        return !heads.isEmpty();
    }

    @Override
    public T next() {
        Head<T> first = heads.remove();
        advance(first.source());
        return first.item();
    }

    private void advance(int source) {
        if (sources.get(source).hasNext()) {
            heads.add(new Head<>(sources.get(source).next(), source));
        }
    }
}

package dev.weir.alert.reference.lists;

import java.util.List;
import java.util.stream.IntStream;

/** Cuts a long list into parts that one statement or one write to Kafka takes. */
public final class Chunks {
    private Chunks() {}

    public static <T> List<List<T>> of(List<T> items, int size) {
        return IntStream.iterate(0, from -> from < items.size(), from -> from + size)
                .mapToObj(from -> items.subList(from, Math.min(items.size(), from + size)))
                .toList();
    }
}

package dev.weir.alert.request;

import dev.weir.model.json.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;

/** As many items as one reply holds. It takes none once it has {@link #MAX_BYTES} of JSON, so it takes one at least. */
public final class Portion<T> {
    static final int MAX_BYTES = 4 << 20;

    private final List<T> items = new ArrayList<>();
    private long bytes;

    /** Leaves the rest unread. */
    public static <T> Portion<T> firstOf(Iterator<T> rest) {
        Portion<T> portion = new Portion<>();

        while (!portion.isFull() && rest.hasNext()) {
            portion.offer(rest.next());
        }
        return portion;
    }

    public void offer(T item) {
        if (!isFull()) {
            items.add(item);
            bytes += Json.bytes(item).length;
        }
    }

    public boolean isFull() {
        return bytes >= MAX_BYTES;
    }

    /** Whether its size kept out some of the items that were on offer. */
    public boolean isCutFrom(int offered) {
        return isFull() && items.size() < offered;
    }

    public List<T> items() {
        return items;
    }

    public List<T> reversed() {
        List<T> reversed = new ArrayList<>(items);
        Collections.reverse(reversed);
        return reversed;
    }
}

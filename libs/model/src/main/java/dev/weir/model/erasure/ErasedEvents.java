package dev.weir.model.erasure;

import dev.weir.model.event.EventKey;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Some events that were erased. An id alone does not name one, as it may be used again once history has forgotten it. */
public final class ErasedEvents {
    private final Map<EventKey, List<Erased>> byKey = new HashMap<>();

    private record Erased(long timeMillis, long erasedAtMillis) {}

    public ErasedEvents add(EventKey key, Instant time, long erasedAtMillis) {
        byKey.computeIfAbsent(key, unused -> new ArrayList<>(1)).add(new Erased(time.toEpochMilli(), erasedAtMillis));
        return this;
    }

    public boolean isEmpty() {
        return byKey.isEmpty();
    }

    /** Whether any of them has this key. */
    public boolean hasKey(EventKey key) {
        return byKey.containsKey(key);
    }

    public boolean contains(EventKey key, Instant time) {
        return byKey.getOrDefault(key, List.of()).stream().anyMatch(one -> one.timeMillis() == time.toEpochMilli());
    }

    /** A row of a label feature has the time of its label, and not that of its payment. */
    boolean containsRow(EventKey key, Instant rowTime) {
        long rowMillis = rowTime.toEpochMilli();
        return byKey.getOrDefault(key, List.of()).stream()
                .anyMatch(one -> one.timeMillis() <= rowMillis && rowMillis <= one.erasedAtMillis());
    }
}

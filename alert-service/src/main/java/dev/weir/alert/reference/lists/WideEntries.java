package dev.weir.alert.reference.lists;

import dev.weir.model.list.ListEntry;
import dev.weir.model.list.ListKey;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Counts the entries that hold the cap: those that cover many values and have not expired. */
final class WideEntries {
    private WideEntries() {}

    /** By how many a write would raise that number. */
    static long growth(String list, List<ListEntry> entries, Map<ListKey, Listed> existing, Instant now) {
        long growth = 0;
        for (ListEntry entry : entries) {
            ListKey key = entry.keyIn(list);
            if (key.coversMany()) {
                Listed before = existing.get(key);
                boolean held = before != null && !before.hasExpired(now);
                boolean holds = entry.validUntil() == null || entry.validUntil().isAfter(now);
                growth += (holds ? 1 : 0) - (held ? 1 : 0);
            }
        }
        return growth;
    }
}

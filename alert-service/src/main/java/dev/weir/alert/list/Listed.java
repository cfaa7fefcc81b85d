package dev.weir.alert.list;

import dev.weir.model.event.Field;
import dev.weir.model.list.ListEntry;
import dev.weir.model.list.ListKey;
import dev.weir.model.log.Input;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** An entry as it stands on a list, with who last wrote it and when. */
public record Listed(
        String list,
        Field field,
        String value,
        @Nullable Instant validFrom,
        @Nullable Instant validUntil,
        @Nullable String reason,
        boolean imported,
        String actor,
        Instant time) {
    static Listed of(Input.ListEntryWritten written, long timeMillis) {
        ListEntry entry = written.entry();
        return new Listed(
                written.list(),
                entry.field(),
                entry.value(),
                entry.validFrom(),
                entry.validUntil(),
                entry.reason(),
                written.imported(),
                written.actor(),
                Instant.ofEpochMilli(timeMillis));
    }

    public ListKey key() {
        return new ListKey(list, field, value);
    }

    public ListEntry entry() {
        return new ListEntry(field, value, validFrom, validUntil, reason);
    }

    public boolean hasExpired(Instant now) {
        return validUntil != null && !validUntil.isAfter(now);
    }

    public boolean hasBegun(Instant now) {
        return validFrom == null || !validFrom.isAfter(now);
    }
}

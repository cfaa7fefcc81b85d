package dev.weir.model.list;

import static java.util.Objects.requireNonNull;

import dev.weir.model.event.Field;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** An entry in normal form. It matches while {@code validFrom <= t < validUntil}. */
public record ListEntry(
        Field field,
        String value,
        @Nullable Instant validFrom,
        @Nullable Instant validUntil,
        @Nullable String reason) {

    public ListEntry {
        requireNonNull(field, "field");
        requireNonNull(value, "value");
    }

    public ListKey keyIn(String list) {
        return new ListKey(list, field, value);
    }

    public ListEntry withValue(String other) {
        return new ListEntry(field, other, validFrom, validUntil, reason);
    }
}

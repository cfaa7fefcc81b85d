package dev.weir.alert.reference.lists;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.weir.model.list.ListEntry;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What came of blocking one value until some time. A block never shortens an entry, and one without a reason keeps
 * the entry's.
 *
 * @param entry as it now stands, so its end may be later than the one asked for
 */
public record Block(ListEntry entry, Effect effect) {
    public enum Effect {
        /** There was no entry, or it had expired. */
        ADDED,
        /** The entry now begins sooner or ends later, or no longer belongs to a feed that could drop it. */
        EXTENDED,
        /** The entry covered that time already, and is unchanged. */
        KEPT;

        @JsonValue
        public String jsonName() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static Block of(ListEntry wanted, @Nullable Listed existing, Instant now) {
        if (existing == null) {
            return new Block(wanted, Effect.ADDED);
        }
        String reason = wanted.reason() == null ? existing.reason() : wanted.reason();
        if (existing.hasExpired(now)) {
            return new Block(wanted.withReason(reason), Effect.ADDED);
        }
        Instant had = existing.validUntil();
        Instant asked = wanted.validUntil();
        boolean outlasts = had == null || (asked != null && !had.isBefore(asked));
        if (outlasts && existing.hasBegun(now) && !existing.imported()) {
            return new Block(existing.entry(), Effect.KEPT);
        }
        return new Block(wanted.during(null, outlasts ? had : asked).withReason(reason), Effect.EXTENDED);
    }

    /** Gives this reason to an entry that is written and would have none. */
    Block orBecause(@Nullable String stockReason) {
        return effect == Effect.KEPT || entry.reason() != null
                ? this
                : new Block(entry.withReason(stockReason), effect);
    }
}

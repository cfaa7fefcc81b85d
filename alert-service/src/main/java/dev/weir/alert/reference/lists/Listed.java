package dev.weir.alert.reference.lists;

import dev.weir.model.event.Field;
import dev.weir.model.list.ListEntry;
import dev.weir.model.list.ListKey;
import dev.weir.model.log.Input;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An entry as it stands on a list, with who last wrote it and when.
 *
 * @param handWritten the entry that a feed's has taken the place of, and which returns if the feed drops the value
 * @param merchantId the merchant for whose events alone it holds; null if it holds for all events
 */
public record Listed(
        String list,
        Field field,
        String value,
        @Nullable Instant validFrom,
        @Nullable Instant validUntil,
        @Nullable String reason,
        boolean imported,
        String actor,
        Instant time,
        @Nullable Listed handWritten,
        @Nullable String merchantId) {
    static Listed of(Input.ListEntryWritten written, long timeMillis, @Nullable Listed before) {
        ListEntry entry = written.entry();
        Instant time = Instant.ofEpochMilli(timeMillis);
        return new Listed(
                written.list(),
                entry.field(),
                entry.value(),
                entry.validFrom(),
                entry.validUntil(),
                entry.reason(),
                written.imported(),
                written.actor(),
                time,
                written.imported() && before != null ? before.byHand(time) : null,
                entry.merchantId());
    }

    /** What an analyst wrote for this value, unless it has expired. */
    @Nullable
    Listed byHand(Instant now) {
        Listed byHand = imported ? handWritten : this;
        return byHand == null || byHand.hasExpired(now) ? null : byHand;
    }

    public ListKey key() {
        return new ListKey(list, field, value, merchantId);
    }

    public ListEntry entry() {
        return new ListEntry(field, value, validFrom, validUntil, reason, merchantId);
    }

    public boolean hasExpired(Instant now) {
        return validUntil != null && !validUntil.isAfter(now);
    }

    public boolean hasBegun(Instant now) {
        return validFrom == null || !validFrom.isAfter(now);
    }
}

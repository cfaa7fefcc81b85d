package dev.weir.model.list;

import static java.util.Objects.requireNonNull;

import dev.weir.model.event.CardNumbers;
import dev.weir.model.event.Field;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An entry in normal form. It matches while {@code validFrom <= t < validUntil}.
 *
 * @param merchantId the merchant for whose events alone it holds; null if it holds for all events
 */
public record ListEntry(
        Field field,
        String value,
        @Nullable Instant validFrom,
        @Nullable Instant validUntil,
        @Nullable String reason,
        @Nullable String merchantId) {

    public ListEntry {
        requireNonNull(field, "field");
        requireNonNull(value, "value");
        reason = CardNumbers.maskedOrNull(reason);
    }

    /** The installation's. */
    public ListEntry(
            Field field,
            String value,
            @Nullable Instant validFrom,
            @Nullable Instant validUntil,
            @Nullable String reason) {
        this(field, value, validFrom, validUntil, reason, null);
    }

    public ListKey keyIn(String list) {
        return new ListKey(list, field, value, merchantId);
    }

    public ListEntry withValue(String other) {
        return new ListEntry(field, other, validFrom, validUntil, reason, merchantId);
    }

    public ListEntry during(@Nullable Instant from, @Nullable Instant until) {
        return new ListEntry(field, value, from, until, reason, merchantId);
    }

    public ListEntry withReason(@Nullable String other) {
        return new ListEntry(field, value, validFrom, validUntil, other, merchantId);
    }

    public ListEntry withMerchant(@Nullable String other) {
        return new ListEntry(field, value, validFrom, validUntil, reason, other);
    }
}

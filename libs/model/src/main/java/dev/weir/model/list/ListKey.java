package dev.weir.model.list;

import static java.util.Objects.requireNonNull;

import dev.weir.model.event.Field;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * Names one entry of one list. In a decision, it is an entry that matched.
 *
 * @param merchantId the merchant for whose events alone it holds; null if it holds for all events
 */
public record ListKey(
        String list, Field field, String value, @Nullable String merchantId) {
    public static final Comparator<ListKey> ORDER = Comparator.comparing(ListKey::list)
            .thenComparing(ListKey::field)
            .thenComparing(ListKey::value)
            .thenComparing(ListKey::merchantId, Comparator.nullsFirst(Comparator.naturalOrder()));

    public ListKey {
        requireNonNull(list, "list");
        requireNonNull(field, "field");
        requireNonNull(value, "value");
    }

    /** The installation's. */
    public ListKey(String list, Field field, String value) {
        this(list, field, value, null);
    }

    public ListKey withValue(String other) {
        return new ListKey(list, field, other, merchantId);
    }

    public ListKey withMerchant(@Nullable String other) {
        return new ListKey(list, field, value, other);
    }

    /**
     * True for ranges, BIN prefixes, countries and mail domains. Every part of the job holds all of those in memory,
     * so their number is capped. Entries for one entity or one text are keyed state, and have no cap.
     */
    public boolean coversMany() {
        return switch (field.kind()) {
            case BIN, COUNTRY, EMAIL_DOMAIN -> true;
            case IP -> value.contains("/");
            default -> false;
        };
    }
}

package dev.weir.model.feature;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.weir.model.event.Field;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One feature of a policy, with every default filled in. The window is (t − within, t].
 *
 * <p>Its value is a whole number for count and distinct; an exact decimal for sum, avg, max and since (seconds); and
 * for last a list of objects, each with {@code id}, {@code type}, {@code time} and the event's entities, all strings.
 *
 * @param of an event type, or null for all
 * @param by one entity or bin; for count, sum and avg perhaps two
 * @param field for distinct, a {@link Field}'s name; for sum, avg and max, "amount" or "baseAmount"; else null
 * @param where CEL over the past event
 * @param n for last, how many; else 0
 * @param self whether the event itself counts
 */
public record FeatureDefinition(
        Fn fn,
        @Nullable String of,
        List<Field> by,
        @Nullable String field,
        @Nullable String where,
        long withinMillis,
        int n,
        boolean self) {
    public static final String AMOUNT = "amount";
    public static final String BASE_AMOUNT = "baseAmount";

    public enum Fn {
        COUNT,
        DISTINCT,
        SUM,
        AVG,
        MAX,
        SINCE,
        LAST;

        @JsonValue
        public String jsonName() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public FeatureDefinition {
        requireNonNull(fn, "fn");
        by = List.copyOf(by);
        if (by.isEmpty() || by.size() > 2 || withinMillis <= 0) {
            throw new IllegalArgumentException("a feature needs one or two keys and a window");
        }
        if (n < 0 || (fn == Fn.DISTINCT && (field == null || Field.named(field).isEmpty()))) {
            throw new IllegalArgumentException("last needs a number, and distinct a field");
        }
    }
}

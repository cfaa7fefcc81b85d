package dev.weir.model.json;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Free-form flat objects, such as attributes and profiles. */
public final class Scalars {
    private static final int MAX_SCALE = 1_000;

    private Scalars() {}

    /** Far beyond what any reader lets in. A record with 1e999999999 would stall whatever added it up or wrote it out. */
    public static void requireOrdinary(@Nullable BigDecimal number) {
        if (number != null && (number.scale() > MAX_SCALE || number.scale() < -MAX_SCALE)) {
            throw new IllegalArgumentException("a number is out of range");
        }
    }

    /** Sorted by name, with each value a String, a Boolean or a BigDecimal, so that equal content is equal. */
    public static Map<String, Object> normal(@Nullable Map<String, ?> values) {
        if (values == null || values.isEmpty()) {
            return Map.of();
        }
        Map<String, Object> sorted = new TreeMap<>();
        values.forEach((name, value) -> sorted.put(name, scalar(value)));
        return Collections.unmodifiableMap(sorted);
    }

    /** Without trailing zeros, and without an exponent. */
    public static BigDecimal plain(BigDecimal number) {
        BigDecimal stripped = number.stripTrailingZeros();
        return stripped.scale() < 0 ? stripped.setScale(0) : stripped;
    }

    private static Object scalar(Object value) {
        if (value instanceof Number) {
            BigDecimal number = value instanceof BigDecimal exact ? exact : new BigDecimal(value.toString());
            requireOrdinary(number);
            return plain(number);
        }
        if (value instanceof String || value instanceof Boolean) {
            return value;
        }
        throw new IllegalArgumentException("a flat object holds only strings, numbers and booleans");
    }
}

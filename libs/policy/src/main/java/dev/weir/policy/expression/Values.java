package dev.weir.policy.expression;

import dev.weir.model.json.Scalars;
import dev.weir.model.json.Times;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Converts the values of facts for decisions and for CEL. */
public final class Values {
    private Values() {}

    /** One form for a value, whatever Java types and order of keys it came with. */
    public static Object normal(Object value) {
        if (value instanceof Number number) {
            return Scalars.plain(exact(number));
        }
        if (value instanceof Instant time) {
            return Times.format(time);
        }
        if (value instanceof List<?> items) {
            return items.stream().map(Values::normal).toList();
        }
        return value instanceof Map<?, ?> entries ? normal(entries) : value;
    }

    public static Map<String, Object> normal(Map<?, ?> entries) {
        Map<String, Object> sorted = new TreeMap<>();
        entries.forEach((name, value) -> {
            if (value != null) {
                sorted.put(name.toString(), normal(value));
            }
        });
        return Collections.unmodifiableMap(sorted);
    }

    static Object forCel(Object value) {
        if (value instanceof String || value instanceof Boolean) {
            return value;
        }
        if (value instanceof Number number) {
            return new Decimal(exact(number));
        }
        if (value instanceof List<?> items) {
            List<Object> converted = new ArrayList<>(items.size());
            items.forEach(item -> converted.add(item instanceof Map<?, ?> fields ? new PastEvent(fields) : item));
            return converted;
        }
        if (value instanceof Map<?, ?> entries) {
            Map<Object, Object> converted = new LinkedHashMap<>();
            entries.forEach((name, entry) -> converted.put(name, forCel(entry)));
            return converted;
        }
        return value;
    }

    private static BigDecimal exact(Number number) {
        if (number instanceof Long || number instanceof Integer) {
            return BigDecimal.valueOf(number.longValue());
        }
        return number instanceof BigDecimal exact ? exact : new BigDecimal(number.toString());
    }
}

package dev.weir.backtest.rows;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Gives a type to the attributes and profile values of one file. CSV has no types, and a rule needs the same one in
 * every row, so the whole column decides.
 */
final class ScalarCells {
    private enum Kind {
        BOOLEAN,
        NUMBER,
        TEXT
    }

    /** A leading zero or plus marks a code, such as a postcode or a telephone number. */
    private static final Pattern NUMBER = Pattern.compile("-?(?!0\\d)\\d[\\d.,eE+\\u00a0\\u202f-]{0,40}");

    private static final Pattern IPV4 = Pattern.compile("\\d+(?:\\.\\d+){3}");

    private final RowFile file;
    private final AmountCells numbers;
    private final Map<String, Kind> kinds = new HashMap<>();

    ScalarCells(RowFile file, AmountCells numbers) {
        this.file = file;
        this.numbers = numbers;
    }

    JsonNode read(String field, JsonNode value, long line) {
        return switch (kinds.computeIfAbsent(field, this::kind)) {
            case BOOLEAN -> BooleanNode.valueOf(Boolean.parseBoolean(value.asText()));
            case NUMBER -> DecimalNode.valueOf(numbers.read(field, value, null, line));
            case TEXT -> value;
        };
    }

    private Kind kind(String field) {
        if (file.all(field, text -> text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"))) {
            return Kind.BOOLEAN;
        }
        return file.all(field, ScalarCells::isNumber) ? Kind.NUMBER : Kind.TEXT;
    }

    private static boolean isNumber(String text) {
        return NUMBER.matcher(text).matches()
                && !IPV4.matcher(text).matches()
                && !AmountCells.readings(text).isEmpty();
    }
}

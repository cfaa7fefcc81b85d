package dev.weir.cli.rows;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.weir.model.event.Event;
import dev.weir.model.input.Fields;
import dev.weir.model.input.InvalidInputException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;

/**
 * Where each field of a row comes from.
 *
 * @param columns by field, counted from 0
 * @param constants by field
 */
record Binding(Map<String, Integer> columns, Map<String, String> constants) {
    /** What spreadsheets, databases, R and Python write for no value. */
    private static final Set<String> NOTHING = Set.of(
            "", "-", "–", "—", "NULL", "null", "Null", "(null)", "\\N", "N/A", "n/a", "#N/A", "NA", "<NA>", "NaN",
            "nan", "NaT", "None");

    private static final String NAMIBIA = "NA";

    Cells cells(long line, IntFunction<JsonNode> row) {
        Map<String, JsonNode> values = new LinkedHashMap<>();
        columns.forEach((field, column) -> put(values, field, row.apply(column)));
        constants.forEach((field, text) -> put(values, field, TextNode.valueOf(text)));
        return new Cells(line, values, null);
    }

    /** Refuses a header under which no row could be used. */
    void requireFields(List<String> header) {
        boolean payments = !columns.containsKey("type")
                && constants.getOrDefault("type", Event.TRANSACTION).equalsIgnoreCase(Event.TRANSACTION);
        List<String> missing = (payments ? List.of("time", "id", "amount", "currency") : List.of("time"))
                .stream()
                        .filter(field -> !columns.containsKey(field) && !constants.containsKey(field))
                        .toList();
        if (!missing.isEmpty()) {
            throw new InvalidInputException(
                    "no column gives",
                    "%s. Use --map %s=COLUMN or --set %2$s=VALUE. The columns are: %s"
                            .formatted(
                                    String.join(", ", missing),
                                    missing.get(0),
                                    String.join(
                                            ", ",
                                            header.stream()
                                                    .map(Fields::quotable)
                                                    .toList())));
        }
    }

    private static void put(Map<String, JsonNode> values, String field, JsonNode value) {
        if (!value.isTextual()) {
            if (!value.isNull()) {
                values.put(field, value);
            }
            return;
        }
        String text = trimmed(value.textValue());
        boolean mayBeCountry = field.equals("value") || field.endsWith("ountry");
        if (!NOTHING.contains(text) || (mayBeCountry && text.equals(NAMIBIA))) {
            values.put(field, text.length() == value.textValue().length() ? value : TextNode.valueOf(text));
        }
    }

    /** No-break spaces come with text that was copied from a page. */
    private static String trimmed(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isSpace(text.charAt(start))) {
            start++;
        }
        while (end > start && isSpace(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    private static boolean isSpace(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c);
    }
}

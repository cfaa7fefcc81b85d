package dev.weir.model.input;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.model.json.Scalars;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the fields of one JSON object. Null, empty and blank mean absent. A wrong value is refused by name. */
public final class Fields {
    public static final int MAX_IDENTIFIER_LENGTH = 256;
    public static final int MAX_TEXT_LENGTH = 4096;
    public static final int MAX_FLAT_ENTRIES = 200;
    public static final int MAX_NAME_LENGTH = 128;

    private static final int MAX_DIGITS_EITHER_SIDE = 30;
    private static final Pattern LONG_DIGITS = Pattern.compile("\\d(?:[ -]?\\d){11,}");
    private static final Instant YEAR_0 = Instant.parse("0000-01-01T00:00:00Z");
    private static final Instant END_OF_9999 = Instant.parse("9999-12-31T23:59:59.999Z");

    private final JsonNode object;

    private Fields(JsonNode object) {
        this.object = object;
    }

    /** Refuses anything but an object whose fields are all among the known ones. */
    public static Fields of(JsonNode node, Collection<String> known) {
        if (!node.isObject()) {
            throw new InvalidInputException("body", "must be a JSON object");
        }
        for (Map.Entry<String, JsonNode> field : node.properties()) {
            if (!known.contains(field.getKey())) {
                throw new InvalidInputException(
                        quotable(field.getKey()),
                        "is not a known field; the fields are "
                                + String.join(", ", known.stream().sorted().toList()));
            }
        }
        return new Fields(node);
    }

    public static <T> T required(String field, @Nullable T value) {
        if (value == null) {
            throw new InvalidInputException(field, "is required");
        }
        return value;
    }

    public @Nullable JsonNode node(String field) {
        JsonNode value = object.get(field);
        boolean absent = value == null
                || value.isNull()
                || (value.isTextual() && value.textValue().isBlank());
        return absent ? null : value;
    }

    /** A string or an integer, as one trimmed string. */
    public @Nullable String identifier(String field) {
        JsonNode value = node(field);
        if (value == null) {
            return null;
        }
        if (!value.isTextual() && !value.isIntegralNumber()) {
            throw new InvalidInputException(field, "must be a string or an integer");
        }
        return identifier(field, value.asText());
    }

    /** The normal form of an identifier that came in a path, a query or a file. */
    public static String identifier(String field, String raw) {
        String text = checked(field, raw.strip(), MAX_IDENTIFIER_LENGTH);
        if (text.isEmpty()) {
            throw new InvalidInputException(field, "must not be blank");
        }
        for (int i = 0; i < text.length(); i++) {
            if (Character.isISOControl(text.charAt(i))) {
                throw new InvalidInputException(field, "must not hold control characters");
            }
        }
        return text;
    }

    /** Free text, trimmed. */
    public @Nullable String text(String field) {
        JsonNode value = node(field);
        if (value != null && !value.isTextual()) {
            throw new InvalidInputException(field, "must be a string");
        }
        return value == null ? null : checked(field, value.textValue().strip(), MAX_TEXT_LENGTH);
    }

    /** An exact number, given as a JSON number or as a string. */
    public @Nullable BigDecimal decimal(String field) {
        JsonNode value = node(field);
        if (value == null) {
            return null;
        }
        if (value.isNumber()) {
            return bounded(field, value.decimalValue());
        }
        String text = value.asText().strip();
        try {
            if (text.length() <= JsonInput.MAX_NUMBER_LENGTH) {
                return bounded(field, new BigDecimal(text));
            }
        } catch (NumberFormatException e) {
            throw new InvalidInputException(field, "must be a decimal number such as 19.99");
        }
        throw new InvalidInputException(field, "must be at most " + JsonInput.MAX_NUMBER_LENGTH + " characters");
    }

    public @Nullable Integer integer(String field, int least, int most) {
        BigDecimal value = decimal(field);
        if (value == null) {
            return null;
        }
        if (value.scale() > 0
                || value.compareTo(BigDecimal.valueOf(least)) < 0
                || value.compareTo(BigDecimal.valueOf(most)) > 0) {
            throw new InvalidInputException(field, "must be a whole number from %d to %d".formatted(least, most));
        }
        return value.intValue();
    }

    public @Nullable Instant time(String field) {
        JsonNode value = node(field);
        return value == null ? null : time(field, value.asText());
    }

    public static Instant time(String field, String text) {
        Instant time;
        try {
            time = OffsetDateTime.parse(text.strip()).toInstant().truncatedTo(ChronoUnit.MILLIS);
        } catch (DateTimeParseException e) {
            throw new InvalidInputException(field, "must be an RFC 3339 time such as 2027-01-04T09:30:00Z");
        }
        if (time.isBefore(YEAR_0) || time.isAfter(END_OF_9999)) {
            throw new InvalidInputException(field, "must lie in the years 0000 to 9999");
        }
        return time;
    }

    public Map<String, Object> flat(String field) {
        JsonNode value = node(field);
        return value == null ? Map.of() : flat(field, value);
    }

    /** A flat object of strings, numbers and booleans. Its nulls are left out. */
    public static Map<String, Object> flat(String field, JsonNode object) {
        if (!object.isObject() || object.size() > MAX_FLAT_ENTRIES) {
            throw new InvalidInputException(field, "must be an object of at most " + MAX_FLAT_ENTRIES + " entries");
        }
        Map<String, Object> values = new HashMap<>();
        for (Map.Entry<String, JsonNode> entry : object.properties()) {
            String path = field + "." + quotable(entry.getKey());
            String name = checked(path, entry.getKey(), MAX_NAME_LENGTH);
            JsonNode value = entry.getValue();
            if (value.isTextual()) {
                values.put(name, checked(path, value.textValue(), MAX_TEXT_LENGTH));
            } else if (value.isNumber()) {
                values.put(name, bounded(path, value.decimalValue()));
            } else if (value.isBoolean()) {
                values.put(name, value.booleanValue());
            } else if (!value.isNull()) {
                throw new InvalidInputException(path, "must be a string, a number or a boolean");
            }
        }
        return Scalars.normal(values);
    }

    /** A caller's text made fit for a message: short, and with anything like a card number masked. */
    public static String quotable(String text) {
        String cut = text.length() > MAX_NAME_LENGTH ? text.substring(0, MAX_NAME_LENGTH) + "…" : text;
        return LONG_DIGITS.matcher(cut).replaceAll("[digits]");
    }

    /** Checked before any arithmetic, because 1e999999999 takes minutes to write out. */
    private static BigDecimal bounded(String field, BigDecimal number) {
        if (number.scale() > MAX_DIGITS_EITHER_SIDE
                || (long) number.precision() - number.scale() > MAX_DIGITS_EITHER_SIDE) {
            throw new InvalidInputException(
                    field, "must have at most " + MAX_DIGITS_EITHER_SIDE + " digits on either side of the point");
        }
        return Scalars.plain(number);
    }

    /** Half a surrogate pair has no UTF-8 form, so two different ids would become one in the log. */
    private static String checked(String field, String text, int maxLength) {
        if (text.length() > maxLength) {
            throw new InvalidInputException(field, "must be at most " + maxLength + " characters");
        }
        for (int i = 0; i < text.length(); ) {
            int point = text.codePointAt(i);
            if (Character.getType(point) == Character.SURROGATE) {
                throw new InvalidInputException(field, "must be valid Unicode");
            }
            i += Character.charCount(point);
        }
        return text;
    }
}

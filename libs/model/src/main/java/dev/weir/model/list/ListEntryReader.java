package dev.weir.model.list;

import static dev.weir.model.input.Fields.required;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.model.event.Field;
import dev.weir.model.event.IpAddresses;
import dev.weir.model.event.NormalForms;
import dev.weir.model.input.Fields;
import dev.weir.model.input.InvalidInputException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Set;
import java.util.regex.Pattern;

/** Validates list names and entries, and brings them into normal form. Throws {@link InvalidInputException}. */
public final class ListEntryReader {
    public static final Set<String> FIELDS = Set.of("field", "value", "validFrom", "validUntil", "reason");

    /** Rules read a list as {@code lists.NAME}, so the name must be an identifier. */
    private static final Pattern LIST_NAME = Pattern.compile("[A-Za-z][A-Za-z0-9_]{0,63}");

    private static final Pattern BIN_PREFIX = Pattern.compile("[0-9]{1,11}");

    private final NormalForms forms;

    public ListEntryReader(NormalForms forms) {
        this.forms = forms;
    }

    public static String listName(String name) {
        if (!LIST_NAME.matcher(name).matches()) {
            throw new InvalidInputException("list", "must be a letter, then up to 63 letters, digits or underscores");
        }
        return name;
    }

    public static Field field(String name) {
        return Field.named(name)
                .orElseThrow(
                        () -> new InvalidInputException("field", "must be one of " + Arrays.toString(Field.values())));
    }

    public ListEntry read(JsonNode json) {
        Fields fields = Fields.of(json, FIELDS);
        Field field = field(required("field", fields.text("field")));
        String value = value(field, required("value", fields.identifier("value")));
        Instant from = fields.time("validFrom");
        Instant until = fields.time("validUntil");
        if (from != null && until != null && !from.isBefore(until)) {
            throw new InvalidInputException("validUntil", "must be after validFrom");
        }
        return new ListEntry(field, value, from, until, fields.text("reason"));
    }

    /** As in events, but an ip may be a CIDR range and a bin any prefix. */
    public String value(Field field, String raw) {
        String text = Fields.identifier("value", raw);
        if (field == Field.IP) {
            return IpAddresses.addressOrRange(text)
                    .orElseThrow(() -> new InvalidInputException("value", "must be an IP address or a CIDR range"))
                    .toCanonicalString();
        }
        if (field == Field.BIN) {
            if (!BIN_PREFIX.matcher(text).matches()) {
                throw new InvalidInputException("value", "must be a BIN prefix of 1 to 11 digits");
            }
            return text;
        }
        try {
            return forms.of(field, text);
        } catch (InvalidInputException e) {
            throw new InvalidInputException("value", e.problem());
        }
    }
}

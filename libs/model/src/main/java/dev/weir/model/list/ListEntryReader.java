package dev.weir.model.list;

import static dev.weir.model.input.Fields.required;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.model.event.Field;
import dev.weir.model.event.IpAddresses;
import dev.weir.model.event.NormalForms;
import dev.weir.model.event.Placeholders;
import dev.weir.model.input.Fields;
import dev.weir.model.input.InvalidInputException;
import inet.ipaddr.IPAddress;
import java.time.Instant;
import java.util.Set;
import java.util.regex.Pattern;

/** Validates list names and entries, and brings them into normal form. Throws {@link InvalidInputException}. */
public final class ListEntryReader {
    public static final Set<String> FIELDS =
            Set.of("field", "value", "validFrom", "validUntil", "reason", "merchantId");

    /** Rules read a list as {@code lists.NAME}, so the name must be an identifier. */
    private static final Pattern LIST_NAME = Pattern.compile("[A-Za-z][A-Za-z0-9_]{0,63}");

    private static final Pattern BIN_PREFIX = Pattern.compile("[0-9]{1,11}");

    private static final int WIDEST_LOOSE_IPV4_BITS = 16;
    private static final int WIDEST_LOOSE_IPV6_BITS = 32;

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

    public ListEntry read(JsonNode json) {
        Fields fields = Fields.of(json, FIELDS);
        Field field = Field.fromString(required("field", fields.text("field")));
        String value = value(field, required("value", fields.identifier("value")));
        Instant from = fields.time("validFrom");
        Instant until = fields.time("validUntil");
        if (from != null && until != null && !from.isBefore(until)) {
            throw new InvalidInputException("validUntil", "must be after validFrom");
        }
        return new ListEntry(field, value, from, until, fields.text("reason"), fields.identifier("merchantId"));
    }

    /** The value of an entry that is to be written. One that can only be a slip is refused. */
    public String value(Field field, String raw) {
        String text = Fields.identifier("value", raw);
        if (field.equals(Field.EMAIL) && text.contains("*")) {
            throw new InvalidInputException("value", "must not hold a *; list a whole domain as an emailDomain");
        }
        if (field.equals(Field.EMAIL_DOMAIN) && text.contains("*")) {
            throw new InvalidInputException("value", "must not hold a *; an emailDomain covers its subdomains");
        }
        String value = searched(field, text);
        if (field.isEntity() && Placeholders.BUILT_IN.contains(value)) {
            throw new InvalidInputException("value", "is a placeholder, which counts as absent and so never matches");
        }
        if (field.equals(Field.IP)) {
            refuseSlipInPrefix(text, value);
        }
        return value;
    }

    /** As in events, but an email is its mailbox, an ip may be a CIDR range and a bin any prefix. */
    public String searched(Field field, String raw) {
        String text = Fields.identifier("value", raw);
        if (field.equals(Field.IP)) {
            return IpAddresses.addressOrRange(IpAddresses.withoutPort(text))
                    .orElseThrow(() -> new InvalidInputException("value", "must be an IP address or a CIDR range"))
                    .toCanonicalString();
        }
        if (field.equals(Field.BIN)) {
            if (!BIN_PREFIX.matcher(text).matches()) {
                throw new InvalidInputException("value", "must be a BIN prefix of 1 to 11 digits");
            }
            return text;
        }
        try {
            return field.identity(forms.of(field, text));
        } catch (InvalidInputException e) {
            throw new InvalidInputException("value", e.problem());
        }
    }

    /** 45.22.1.5/2 is more likely a /24 that lost a digit than a quarter of the internet. */
    private static void refuseSlipInPrefix(String text, String normal) {
        int slash = text.indexOf('/');
        if (slash < 0) {
            return;
        }
        IPAddress range = IpAddresses.addressOrRange(normal).orElseThrow();
        Integer bits = range.getNetworkPrefixLength();
        boolean wide = bits != null && bits < (range.isIPv4() ? WIDEST_LOOSE_IPV4_BITS : WIDEST_LOOSE_IPV6_BITS);
        if (wide
                && IpAddresses.address(text.substring(0, slash))
                        .filter(first -> first.getValue().equals(range.getValue()))
                        .isEmpty()) {
            throw new InvalidInputException(
                    "value",
                    "has host bits set: check its prefix length, or write %s if you mean all of that"
                            .formatted(normal));
        }
    }
}

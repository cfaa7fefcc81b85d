package dev.weir.model.event;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.weir.model.input.InvalidInputException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What lists match and features group by: a built-in field of an event, or an entity of the caller's own naming. */
public record Field(Kind kind, @JsonValue String jsonName) implements Comparable<Field> {
    public enum Kind {
        USER_ID,
        DEVICE_ID,
        VISITOR_ID,
        IP,
        CARD_ID,
        EMAIL,
        MERCHANT_ID,
        OWN_ENTITY,
        BIN,
        COUNTRY,
        EMAIL_DOMAIN,
        VALUE
    }

    public static final Field USER_ID = new Field(Kind.USER_ID, "userId");
    public static final Field DEVICE_ID = new Field(Kind.DEVICE_ID, "deviceId");
    public static final Field VISITOR_ID = new Field(Kind.VISITOR_ID, "visitorId");
    public static final Field IP = new Field(Kind.IP, "ip");
    public static final Field CARD_ID = new Field(Kind.CARD_ID, "cardId");
    public static final Field EMAIL = new Field(Kind.EMAIL, "email");
    public static final Field MERCHANT_ID = new Field(Kind.MERCHANT_ID, "merchantId");
    public static final Field BIN = new Field(Kind.BIN, "bin");
    public static final Field COUNTRY = new Field(Kind.COUNTRY, "country");
    public static final Field EMAIL_DOMAIN = new Field(Kind.EMAIL_DOMAIN, "emailDomain");

    /** Of a list entry that holds any text. No event has it. */
    public static final Field VALUE = new Field(Kind.VALUE, "value");

    public static final List<Field> BUILT_IN_ENTITIES =
            List.of(USER_ID, DEVICE_ID, VISITOR_ID, IP, CARD_ID, EMAIL, MERCHANT_ID);

    public static final List<Field> BUILT_IN =
            List.of(USER_ID, DEVICE_ID, VISITOR_ID, IP, CARD_ID, EMAIL, MERCHANT_ID, BIN, COUNTRY, EMAIL_DOMAIN);

    public static final String OWN_PREFIX = "entities.";

    /** Rules read an own entity as {@code event.entities.NAME}, so the name must be an identifier. */
    private static final Pattern OWN_NAME = Pattern.compile("[A-Za-z][A-Za-z0-9_]{0,63}");

    private static final Comparator<Field> ORDER =
            Comparator.comparing(Field::kind).thenComparing(Field::jsonName);

    /** A field that an event may have, such as "userId" or "entities.phone". */
    public static Optional<Field> named(String jsonName) {
        if (jsonName.startsWith(OWN_PREFIX)) {
            String name = jsonName.substring(OWN_PREFIX.length());
            return isOwnName(name) ? Optional.of(own(name)) : Optional.empty();
        }
        return BUILT_IN.stream().filter(f -> f.jsonName.equals(jsonName)).findFirst();
    }

    /** A field in any letter case, or a list's {@link #VALUE}. Jakarta REST finds this method by its name. */
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static Field fromString(String name) {
        for (Field field : BUILT_IN) {
            if (field.jsonName.equalsIgnoreCase(name)) {
                return field;
            }
        }
        return VALUE.jsonName.equalsIgnoreCase(name)
                ? VALUE
                : named(name)
                        .orElseThrow(() -> new InvalidInputException(
                                "field", "must be one of " + BUILT_IN + ", entities.NAME or, in a list, value"));
    }

    public static Field own(String name) {
        return new Field(Kind.OWN_ENTITY, OWN_PREFIX + name);
    }

    public static boolean isOwnName(String name) {
        return OWN_NAME.matcher(name).matches();
    }

    public boolean isEntity() {
        return kind.compareTo(Kind.OWN_ENTITY) <= 0;
    }

    /** Its values may be any text, such as a postal address, and are kept as they are sent. */
    public boolean isFreeText() {
        return kind == Kind.OWN_ENTITY || kind == Kind.VALUE;
    }

    /** A value in normal form as a message or the audit log may show it. Only a cardId is hashed by then. */
    public String printable(String value) {
        return isFreeText() && CardNumbers.occurIn(value) ? CardHasher.HIDDEN : value;
    }

    public @Nullable String of(Event event) {
        return switch (kind) {
            case USER_ID -> event.userId();
            case DEVICE_ID -> event.deviceId();
            case VISITOR_ID -> event.visitorId();
            case IP -> event.ip();
            case CARD_ID -> event.cardId();
            case EMAIL -> event.email();
            case MERCHANT_ID -> event.merchantId();
            case OWN_ENTITY -> event.entities().get(jsonName.substring(OWN_PREFIX.length()));
            case BIN -> event.bin();
            case COUNTRY -> event.country();
            case EMAIL_DOMAIN -> event.emailDomain();
            case VALUE -> null;
        };
    }

    /**
     * Who a value in normal form stands for: the mailbox of a mail address, and the /64 network of an IPv6 address,
     * which one client holds whole. Features count by it.
     */
    public String identity(String value) {
        return switch (kind) {
            case EMAIL -> Mailboxes.of(value);
            case IP -> IpAddresses.client(value);
            default -> value;
        };
    }

    public @Nullable String identityIn(Event event) {
        String value = of(event);
        return value == null ? null : identity(value);
    }

    @Override
    public int compareTo(Field other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return jsonName;
    }
}

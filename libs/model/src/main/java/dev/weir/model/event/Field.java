package dev.weir.model.event;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The fields of an event that lists match and features group by. */
public enum Field {
    USER_ID("userId"),
    DEVICE_ID("deviceId"),
    VISITOR_ID("visitorId"),
    IP("ip"),
    CARD_ID("cardId"),
    EMAIL("email"),
    MERCHANT_ID("merchantId"),
    BIN("bin"),
    COUNTRY("country"),
    EMAIL_DOMAIN("emailDomain");

    public static final List<Field> ENTITIES = List.of(USER_ID, DEVICE_ID, VISITOR_ID, IP, CARD_ID, EMAIL, MERCHANT_ID);

    private final String jsonName;

    Field(String jsonName) {
        this.jsonName = jsonName;
    }

    public static Optional<Field> named(String jsonName) {
        return Arrays.stream(values()).filter(f -> f.jsonName.equals(jsonName)).findFirst();
    }

    @JsonValue
    public String jsonName() {
        return jsonName;
    }

    public boolean isEntity() {
        return ENTITIES.contains(this);
    }

    public @Nullable String of(Event event) {
        return switch (this) {
            case USER_ID -> event.userId();
            case DEVICE_ID -> event.deviceId();
            case VISITOR_ID -> event.visitorId();
            case IP -> event.ip();
            case CARD_ID -> event.cardId();
            case EMAIL -> event.email();
            case MERCHANT_ID -> event.merchantId();
            case BIN -> event.bin();
            case COUNTRY -> event.country();
            case EMAIL_DOMAIN -> event.emailDomain();
        };
    }

    /**
     * Who a value in normal form stands for: the mailbox of a mail address, and the /64 network of an IPv6 address,
     * which one client holds whole. Features count by it.
     */
    public String identity(String value) {
        return switch (this) {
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
    public String toString() {
        return jsonName;
    }
}

package dev.weir.model.event;

import com.fasterxml.jackson.annotation.JsonValue;
import org.jspecify.annotations.Nullable;

/** Whose user ids an installation is sent: the gateway's own, or each merchant's. */
public enum UserIds {
    /** One userId is one person, at every merchant. */
    SHARED("shared"),
    /** One userId at two merchants is two people, and without a merchant it is a third. */
    PER_MERCHANT("per-merchant");

    /** A control character, which no identifier holds. */
    private static final char SEPARATOR = '\u001f';

    private final String jsonName;

    UserIds(String jsonName) {
        this.jsonName = jsonName;
    }

    @JsonValue
    public String jsonName() {
        return jsonName;
    }

    /** Whether a value of this field names somebody only together with a merchant. */
    public boolean needsMerchant(Field field) {
        return this == PER_MERCHANT && field.equals(Field.USER_ID);
    }

    /** As {@link Field#identity}: equal for two values just if they stand for the same person. It is not for showing. */
    public String identity(Field field, String value, @Nullable String merchantId) {
        return merchantId != null && needsMerchant(field) ? merchantId + SEPARATOR + value : field.identity(value);
    }

    public @Nullable String identityIn(Field field, Event event) {
        String value = field.of(event);
        return value == null ? null : identity(field, value, event.merchantId());
    }
}

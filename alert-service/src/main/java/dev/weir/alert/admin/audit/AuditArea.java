package dev.weir.alert.admin.audit;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.weir.model.input.InvalidInputException;
import java.util.Arrays;
import java.util.Locale;

/** What a change was made to. */
public enum AuditArea {
    POLICY,
    LISTS,
    WEBHOOKS,
    KEYS,
    ALERTS,
    SETTINGS;

    public static AuditArea named(String name) {
        return Arrays.stream(values())
                .filter(area -> area.jsonName().equals(name))
                .findFirst()
                .orElseThrow(() -> new InvalidInputException(
                        "area", "must be one of " + Arrays.toString(values()).toLowerCase(Locale.ROOT)));
    }

    @JsonValue
    public String jsonName() {
        return name().toLowerCase(Locale.ROOT);
    }
}

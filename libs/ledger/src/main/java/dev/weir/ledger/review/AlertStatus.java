package dev.weir.ledger.review;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.weir.model.input.InvalidInputException;
import java.util.Arrays;
import java.util.Locale;

/** What analysts have made of an alert. */
public enum AlertStatus {
    OPEN,
    FRAUD,
    LEGITIMATE;

    public static AlertStatus named(String name) {
        return Arrays.stream(values())
                .filter(status -> status.jsonName().equals(name))
                .findFirst()
                .orElseThrow(() -> new InvalidInputException("status", "must be open, fraud or legitimate"));
    }

    @JsonValue
    public String jsonName() {
        return name().toLowerCase(Locale.ROOT);
    }
}

package dev.weir.alert.review;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.weir.alert.request.Choices;
import java.util.Locale;

/** What analysts have made of an alert. */
public enum AlertStatus {
    OPEN,
    FRAUD,
    LEGITIMATE;

    public static AlertStatus named(String name) {
        return Choices.named("status", name, AlertStatus.class);
    }

    @JsonValue
    public String jsonName() {
        return name().toLowerCase(Locale.ROOT);
    }
}

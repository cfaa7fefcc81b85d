package dev.weir.ledger.review;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.weir.ledger.events.EventRow;
import dev.weir.ledger.label.Aftermath;
import dev.weir.model.event.Label;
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

    /** Also of an event that is no alert, which is open until it is resolved. */
    public static AlertStatus of(EventRow event) {
        if (event.review() != null) {
            return event.review().status();
        }
        Aftermath.Resolved resolved = Aftermath.Resolved.of(event.labels());
        return resolved == null ? OPEN : named(resolved.status().jsonName());
    }

    /** The label that a resolution to this status gives. */
    public Label label() {
        return switch (this) {
            case OPEN -> Label.UNKNOWN;
            case FRAUD -> Label.FRAUD;
            case LEGITIMATE -> Label.LEGITIMATE;
        };
    }

    @JsonValue
    public String jsonName() {
        return name().toLowerCase(Locale.ROOT);
    }
}

package dev.weir.alert.review.alerts;

import dev.weir.ledger.review.AlertStatus;
import dev.weir.model.event.Field;
import dev.weir.model.input.InvalidInputException;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What an analyst concludes, and what to block in the same step. */
public record Resolution(
        AlertStatus status,
        @Nullable String comment,
        @Nullable Blocking block) {
    /**
     * Puts the alerts' values of these fields on a list.
     *
     * @param until null for ever
     */
    public record Blocking(
            Set<Field> fields, String list, @Nullable Instant until) {}

    public Resolution {
        if (block != null && status != AlertStatus.FRAUD) {
            throw new InvalidInputException("block", "goes only with the status fraud");
        }
    }
}

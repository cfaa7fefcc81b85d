package dev.weir.alert.webhook.api;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.weir.alert.webhook.outbox.Delivery.Stage;
import java.util.Locale;
import java.util.Set;

/** Which deliveries of a log are wanted: those with a status, or only one of the two sorts of pending ones. */
public enum DeliveryFilter {
    PENDING,
    WAITING,
    FAILING,
    DELIVERED,
    FAILED;

    @JsonValue
    public String jsonName() {
        return name().toLowerCase(Locale.ROOT);
    }

    Set<Stage> stages() {
        return this == PENDING ? Set.of(Stage.WAITING, Stage.FAILING) : Set.of(Stage.valueOf(name()));
    }
}

package dev.weir.ledger.events;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import dev.weir.model.event.Event;
import java.time.Instant;

/** A past event, as users see it in the ledger. It has no decision. */
@JsonPropertyOrder({"type", "id", "time", "status"})
public record Imported(String type, String id, Instant time, Event event) {
    @JsonProperty(access = JsonProperty.Access.READ_ONLY)
    public String status() {
        return "imported";
    }
}

package dev.weir.ledger.review;

import static java.util.Objects.requireNonNull;

import dev.weir.ledger.index.Place;
import dev.weir.model.event.EventKey;
import java.time.Instant;

/** One event for good: an id alone may name another once history has forgotten it. */
public record EventAt(String type, String id, Instant time) {
    public EventAt {
        requireNonNull(type, "type");
        requireNonNull(id, "id");
        requireNonNull(time, "time");
    }

    public Place place() {
        return Place.of(new EventKey(type, id), time);
    }
}

package dev.weir.ledger.review;

import static java.util.Objects.requireNonNull;

import dev.weir.ledger.index.Place;
import dev.weir.model.event.EventKey;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One event for good: an id alone may name another once history has forgotten it.
 *
 * @param merchantId the event's, for the audit log, which outlives the event; earlier releases did not record it
 */
public record EventAt(
        String type, String id, Instant time, @Nullable String merchantId) {
    public EventAt {
        requireNonNull(type, "type");
        requireNonNull(id, "id");
        requireNonNull(time, "time");
    }

    public EventAt(String type, String id, Instant time) {
        this(type, id, time, null);
    }

    public Place place() {
        return Place.of(new EventKey(type, id), time);
    }
}

package dev.weir.alert.review.alerts;

import dev.weir.ledger.events.EventFilter;
import dev.weir.ledger.events.EventRow;
import dev.weir.model.event.EventKey;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The alerts that an action is for. */
public sealed interface Selection {
    int MAX_ALERTS = 1_000;

    /** All of these, or none if one of them is unknown. */
    record Named(List<Name> names) implements Selection {}

    /** Without a time, the newest alert with the key. A resolution takes the newest event if there is none. */
    record Name(EventKey key, @Nullable Instant time) {}

    /** Events that {@link AlertDesk#read} gave. */
    record Read(List<EventRow> events) implements Selection {}

    /** The newest that match, as many as one action takes. Without a status they are open ones, or for reopening resolved ones. */
    record Matching(EventFilter filter, @Nullable String after) implements Selection {}

    static Selection of(EventKey key) {
        return new Named(List.of(new Name(key, null)));
    }
}

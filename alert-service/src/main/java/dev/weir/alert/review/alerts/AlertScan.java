package dev.weir.alert.review.alerts;

import static java.util.Objects.requireNonNull;

import dev.weir.ledger.events.EventFilter;
import dev.weir.ledger.events.EventQueries;
import dev.weir.ledger.events.EventRow;
import dev.weir.ledger.index.Place;
import dev.weir.ledger.review.Seen;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The alerts that match a filter and were there when somebody looked, newest first. */
public record AlertScan(EventFilter filter, Seen seen) {
    private static final int MAX_ALERTS = 20_000;
    private static final int AT_ONCE = 1_000;

    /** Returns how far down it came, or null if it came to the end. */
    @Nullable
    Place newest(EventQueries events, Consumer<EventRow> reader) {
        return read(events, MAX_ALERTS / AT_ONCE, null, reader);
    }

    /** Goes no further than {@link #newest} did. It has steps to spare, as it must pass over what has arrived since. */
    void again(EventQueries events, @Nullable Place oldest, Consumer<EventRow> reader) {
        read(events, 2 * MAX_ALERTS / AT_ONCE, oldest, reader);
    }

    boolean wasThere(EventRow alert) {
        return seen.includes(requireNonNull(alert.review()));
    }

    private @Nullable Place read(EventQueries events, int steps, @Nullable Place oldest, Consumer<EventRow> reader) {
        Place next = null;
        for (int step = 0; step < steps; step++) {
            EventQueries.Found found = events.find(filter.onlyAlerts(null), this::wasThere, next, AT_ONCE);
            found.events().stream()
                    .filter(alert -> oldest == null || alert.place().compareTo(oldest) >= 0)
                    .forEach(reader);
            next = found.resumeBelow();
            if (next == null || (oldest != null && next.compareTo(oldest) <= 0)) {
                break;
            }
        }
        return next;
    }
}

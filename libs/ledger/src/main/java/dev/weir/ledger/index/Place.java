package dev.weir.ledger.index;

import dev.weir.ledger.Rows;
import dev.weir.model.event.EventKey;
import java.time.Instant;
import java.util.Collection;

/**
 * Names one event for good, and sorts it by time. An id alone may name another event once history has forgotten it.
 *
 * @param ref a hash of the event's type and id
 */
public record Place(long timeMillis, long ref) implements Comparable<Place> {
    public static Place of(EventKey key, Instant time) {
        return new Place(time.toEpochMilli(), Terms.hash(key.text()));
    }

    /** Sorts before every event of that time. */
    public static Place before(long timeMillis) {
        return new Place(timeMillis, Long.MIN_VALUE);
    }

    /** For the parameter :pairs. */
    public static String pairs(Collection<Place> places) {
        return Rows.pairs(places, Place::timeMillis, Place::ref);
    }

    public Instant time() {
        return Instant.ofEpochMilli(timeMillis);
    }

    @Override
    public int compareTo(Place other) {
        return timeMillis != other.timeMillis
                ? Long.compare(timeMillis, other.timeMillis)
                : Long.compare(ref, other.ref);
    }
}

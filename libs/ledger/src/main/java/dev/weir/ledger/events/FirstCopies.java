package dev.weir.ledger.events;

import dev.weir.ledger.index.Place;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;

/** Where the decisions topic first has each revision of some events, as far as the ledger has read it. */
public final class FirstCopies {
    private record Revision(Place event, int number) {}

    private final Map<Revision, Long> offsets = new HashMap<>();

    public FirstCopies(Handle sql, Collection<Place> events) {
        for (String table : List.of("events", "revisions")) {
            sql.createQuery("SELECT time, ref, body_revision, body_offset FROM <pairs> CROSS JOIN " + table
                            + " WHERE time = a AND ref = b")
                    .bind("pairs", Place.pairs(events))
                    .map((row, context) -> Map.entry(
                            new Revision(new Place(row.getLong(1), row.getLong(2)), row.getInt(3)), row.getLong(4)))
                    .forEach(copy -> offsets.merge(copy.getKey(), copy.getValue(), Math::min));
        }
    }

    public boolean hasOneBefore(Place event, int revision, long offset) {
        return offsets.getOrDefault(new Revision(event, revision), offset) < offset;
    }
}

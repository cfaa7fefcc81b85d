package dev.weir.ledger.events;

import dev.weir.ledger.Database;
import dev.weir.ledger.index.TermIndex;
import java.util.List;

/** Removes what has passed the horizon. Reads leave it out already, so this may take its time. */
public final class Expiry {
    private static final int EVENTS_PER_STEP = 5_000;

    private static final List<String> BY_PLACE = List.of(
            "events",
            "revisions",
            "reviews",
            "alert_actions",
            "labels",
            "owed_labels",
            "outcomes",
            "unlinked_outcomes");

    private Expiry() {}

    /** One short transaction's worth. Returns whether there is more. */
    public static boolean step(Database database, Horizon horizon) {
        long horizonMillis = horizon.millis();
        return database.write(EventWriter.LOCK, sql -> {
            long belowMillis = sql.select(
                            "SELECT time + 1 FROM events WHERE time < ? ORDER BY time LIMIT 1 OFFSET ?",
                            horizonMillis,
                            EVENTS_PER_STEP)
                    .mapTo(Long.class)
                    .findOne()
                    .orElse(horizonMillis);
            for (String table : BY_PLACE) {
                sql.execute("DELETE FROM " + table + " WHERE time < ?", belowMillis);
            }
            new TermIndex(sql).removeBefore(belowMillis);
            if (belowMillis < horizonMillis) {
                return true;
            }
            sql.execute("DELETE FROM actions WHERE time < ?", horizonMillis);
            sql.execute("DELETE FROM own_entities WHERE time < ?", horizonMillis);
            new Tallies(sql).removeBefore(horizon);
            return false;
        });
    }
}

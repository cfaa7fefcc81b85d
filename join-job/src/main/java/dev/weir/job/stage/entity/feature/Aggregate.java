package dev.weir.job.stage.entity.feature;

import dev.weir.job.stage.entity.history.Row;
import org.jspecify.annotations.Nullable;

/** One feature function over one group of the rows in a window. It sees only rows that pass the feature's filters. */
sealed interface Aggregate permits Totals, DistinctValues, Extreme, Ranking, Latest, LatestLabelled {
    /** The row is usually the newest so far. */
    void add(Group cells, Row row);

    /** Events leave oldest first, and all those of one millisecond leave before the next read. */
    void remove(Group cells, Row row);

    /**
     * Takes out a row from anywhere in the window, as when its label changes or it is erased. Returns false if rows that
     * it had outdone, and that are forgotten, may matter again.
     */
    default boolean withdraw(Group cells, Row row) {
        remove(cells, row);
        return true;
    }

    /** Null if the feature is absent for this event. */
    @Nullable
    Object valueFor(Group cells, Row asking);
}

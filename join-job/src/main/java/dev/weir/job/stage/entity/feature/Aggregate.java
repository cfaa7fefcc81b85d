package dev.weir.job.stage.entity.feature;

import dev.weir.job.stage.entity.history.Row;
import org.jspecify.annotations.Nullable;

/** One feature function over the rows in a window. It sees only rows that pass the feature's filters. */
sealed interface Aggregate permits Totals, DistinctValues, Maximum, Latest {
    /** The row is the newest so far, unless it was imported. */
    void add(Cells cells, Row row);

    /** Rows leave oldest first, and all those of one millisecond leave before the next read. */
    void remove(Cells cells, Row row);

    /** Null if the feature is absent for this event. */
    @Nullable
    Object valueFor(Cells cells, Row asking);
}

package dev.weir.files.table;

import org.jspecify.annotations.Nullable;

/** The rows of one file, from top to bottom. */
public interface Table {
    /** Null at the end. Empty rows are passed over. */
    @Nullable
    TableRow next();
}

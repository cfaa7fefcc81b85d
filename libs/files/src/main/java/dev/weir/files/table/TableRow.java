package dev.weir.files.table;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row as the file has it.
 *
 * @param names of the columns; empty in a table without headings
 * @param problem why the cells do not fit the names, or could not be read at all
 */
public record TableRow(
        long line,
        List<String> names,
        List<? extends JsonNode> cells,
        @Nullable String problem) {}

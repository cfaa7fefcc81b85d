package dev.weir.cli.rows;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One row as the file has it.
 *
 * @param values by field, trimmed, and without those that stand for nothing
 * @param problem why the row could not be taken apart
 */
record Cells(
        long line, Map<String, JsonNode> values, @Nullable String problem) {
    static Cells broken(long line, String problem) {
        return new Cells(line, Map.of(), problem);
    }
}

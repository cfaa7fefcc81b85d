package dev.weir.backtest.rows;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The cells of one row, by the fields that they give.
 *
 * @param values trimmed, and without those that stand for nothing
 * @param problem why the row could not be taken apart
 */
record RowCells(
        long line, Map<String, JsonNode> values, @Nullable String problem) {}

package dev.weir.backtest.rows;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.model.log.Input;

/**
 * A usable row of a backtest file.
 *
 * @param file the file's place on the command line, from 0
 * @param input in normal form, with any card number hashed
 * @param body the row as a caller would have sent it, so it may hold a card number
 */
public record InputRow(int file, long line, long timeMillis, Input input, Label label, JsonNode body) {}

package dev.weir.model.input;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.weir.model.json.Json;
import java.io.IOException;

/** Parses JSON that comes from outside, within limits. */
public final class JsonInput {
    public static final int MAX_DEPTH = 16;
    public static final int MAX_NUMBER_LENGTH = 64;

    private static final ObjectReader READER = Json.mapperOn(JsonFactory.builder()
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(MAX_DEPTH)
                            .maxNumberLength(MAX_NUMBER_LENGTH)
                            .build())
                    .build())
            .reader();

    private JsonInput() {}

    /** Jackson's own messages quote the input, which may hold a card number, so only the place is passed on. */
    public static JsonNode parse(byte[] json) {
        try {
            JsonNode root = READER.readTree(json);
            if (root.isMissingNode()) {
                throw new MalformedInputException("the body is empty; JSON is expected");
            }
            return root;
        } catch (StreamConstraintsException e) {
            throw new MalformedInputException(
                    "the JSON nests deeper than %d levels or has a number longer than %d digits"
                            .formatted(MAX_DEPTH, MAX_NUMBER_LENGTH));
        } catch (JsonProcessingException e) {
            String what = String.valueOf(e.getOriginalMessage()).startsWith("Duplicate field")
                    ? "a field is given twice"
                    : "not valid JSON";
            JsonLocation at = e.getLocation();
            throw new MalformedInputException(
                    at == null ? what : "%s at line %d, column %d".formatted(what, at.getLineNr(), at.getColumnNr()));
        } catch (IOException | NumberFormatException e) {
            throw new MalformedInputException("not valid JSON");
        }
    }
}

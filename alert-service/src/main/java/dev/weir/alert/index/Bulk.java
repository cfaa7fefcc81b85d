package dev.weir.alert.index;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.model.input.InvalidInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Reads the items of a bulk call. One wrong item refuses them all, and is named by its place. */
public final class Bulk {
    private Bulk() {}

    /** The name is that of the array's field, or empty if the array is the whole body. */
    public static <T> List<T> read(String name, JsonNode array, int most, Function<JsonNode, T> reader) {
        if (!array.isArray() || array.size() > most) {
            throw new InvalidInputException(
                    name.isEmpty() ? "body" : name, "must be an array of at most " + most + " items");
        }
        List<T> items = new ArrayList<>();
        for (JsonNode item : array) {
            items.add(object(name + "[" + items.size() + "]", item, reader));
        }
        return items;
    }

    /** Reads an object inside a body, and names a wrong field by its whole path. */
    public static <T> T object(String name, JsonNode object, Function<JsonNode, T> reader) {
        if (!object.isObject()) {
            throw new InvalidInputException(name, "must be a JSON object");
        }
        try {
            return reader.apply(object);
        } catch (InvalidInputException e) {
            throw e.under(name);
        }
    }
}

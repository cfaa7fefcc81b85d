package dev.weir.cli.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.model.input.InvalidInputException;
import dev.weir.model.input.JsonInput;
import dev.weir.model.input.MalformedInputException;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows of a JSON Lines file. A nested value is a column named by its path, such as "customer.id". */
final class JsonLinesTable implements Table {
    private static final int MAX_SHAPES_REMEMBERED = 1000;

    private final TextFile file;
    private final Columns columns;
    private final BufferedReader lines;
    private final Map<List<String>, Binding> shapes = new HashMap<>();
    private long line;

    JsonLinesTable(TextFile file, Columns columns) {
        this.file = file;
        this.columns = columns;
        this.lines = new BufferedReader(file.open());
    }

    @Override
    public @Nullable Cells next() {
        try {
            for (String text = lines.readLine(); text != null; text = lines.readLine()) {
                line++;
                if (!text.isBlank()) {
                    return cells(JsonInput.parse(text.getBytes(UTF_8)));
                }
            }
            return null;
        } catch (MalformedInputException | InvalidInputException e) {
            return Cells.broken(line, String.valueOf(e.getMessage()).replace(" line 1,", ""));
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    @Override
    public boolean isTyped() {
        return true;
    }

    @Override
    public void close() {
        try {
            lines.close();
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    private Cells cells(JsonNode row) {
        if (!row.isObject()) {
            return Cells.broken(line, "the line must be a JSON object");
        }
        List<String> names = new ArrayList<>();
        List<JsonNode> values = new ArrayList<>();
        flatten("", row, names, values);
        if (shapes.size() > MAX_SHAPES_REMEMBERED) {
            shapes.clear();
        }
        return shapes.computeIfAbsent(names, columns::bind).cells(line, values::get);
    }

    private void flatten(String prefix, JsonNode object, List<String> names, List<JsonNode> values) {
        for (Map.Entry<String, JsonNode> entry : object.properties()) {
            String name = prefix + entry.getKey();
            if (entry.getValue().isObject() && !columns.knows(name)) {
                flatten(name + ".", entry.getValue(), names, values);
            } else {
                names.add(name);
                values.add(entry.getValue());
            }
        }
    }
}

package dev.weir.files.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.files.text.CellText;
import dev.weir.files.text.TextFile;
import dev.weir.model.input.JsonInput;
import dev.weir.model.input.MalformedInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rows of a JSON Lines file. A nested value is a column named by its path, such as "customer.id". */
public final class JsonLinesTable implements Table {
    private static final Pattern ARRAY = Pattern.compile("\\s*\\[\\s*[{\"\\]]");
    private static final Pattern OBJECT = Pattern.compile("\\s*\\{\\s*[\"}]");
    private static final Pattern NAME = Pattern.compile("(?i)\\.(?:jsonl?|ndjson)(?:\\.gz)?$");

    private final TextFile file;
    private final Predicate<String> keptWhole;
    private long line;

    /** @param keptWhole the paths of objects that are one cell each */
    public JsonLinesTable(TextFile file, Predicate<String> keptWhole) {
        this.file = file;
        this.keptWhole = keptWhole;
    }

    public static boolean fits(TextFile file) {
        if (ARRAY.matcher(file.head()).lookingAt()) {
            throw file.malformed(
                    "is one JSON array. Weir reads JSON Lines, one object a line: convert it with jq -c '.[]'");
        }
        return OBJECT.matcher(file.head()).lookingAt()
                || NAME.matcher(file.name()).find();
    }

    @Override
    public @Nullable TableRow next() {
        for (String text = file.readLine(); text != null; text = file.readLine()) {
            line++;
            if (!CellText.trim(text).isEmpty()) {
                return row(text);
            }
        }
        return null;
    }

    private TableRow row(String text) {
        List<String> names = new ArrayList<>();
        List<JsonNode> cells = new ArrayList<>();
        try {
            JsonNode row = JsonInput.parse(text.getBytes(UTF_8));
            flatten("", row, names, cells);
            return new TableRow(line, names, cells, row.isObject() ? null : "the line must be a JSON object");
        } catch (MalformedInputException e) {
            return new TableRow(
                    line, names, cells, String.valueOf(e.getMessage()).replace(" line 1,", ""));
        }
    }

    private void flatten(String prefix, JsonNode object, List<String> names, List<JsonNode> cells) {
        for (Map.Entry<String, JsonNode> entry : object.properties()) {
            String name = prefix + entry.getKey();
            if (entry.getValue().isObject() && !keptWhole.test(name)) {
                flatten(name + ".", entry.getValue(), names, cells);
            } else {
                names.add(name);
                cells.add(entry.getValue());
            }
        }
    }
}

package dev.weir.cli.rows;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Reads one whole column again, for a value that cannot be understood alone. A clean file never needs it. */
record Survey(Path file, Supplier<Table> opener) {
    /** Gives each text in the column, with its line. */
    void forEach(String field, ObjLongConsumer<String> visitor) {
        try (Table table = opener.get()) {
            for (Cells cells = table.next(); cells != null; cells = table.next()) {
                JsonNode value = cells.values().get(field);
                if (value != null && value.isTextual()) {
                    visitor.accept(value.textValue(), cells.line());
                }
            }
        }
    }

    boolean all(String field, Predicate<String> test) {
        try (Table table = opener.get()) {
            for (Cells cells = table.next(); cells != null; cells = table.next()) {
                JsonNode value = cells.values().get(field);
                if (value != null && !test.test(value.asText())) {
                    return false;
                }
            }
            return true;
        }
    }
}

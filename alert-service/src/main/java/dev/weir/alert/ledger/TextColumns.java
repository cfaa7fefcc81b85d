package dev.weir.alert.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.model.json.Json;
import org.jdbi.v3.core.mapper.RowMapper;

/** Takes values into and out of the ledger's columns of text. */
public final class TextColumns {
    private TextColumns() {}

    /** Reads the JSON in a row's first column. */
    public static <T> RowMapper<T> json(Class<T> type) {
        return (row, context) -> Json.read(row.getString(1).getBytes(UTF_8), type);
    }

    /** PostgreSQL refuses NUL, even in a search. No name holds a control character, so this one matches none. */
    public static String withoutNul(String text) {
        return text.replace('\0', '\1');
    }
}

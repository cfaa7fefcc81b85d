package dev.weir.alert.ledger;

import dev.weir.model.json.Json;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** Something in the ledger of which there is only one, and so needs no table of its own. */
public record NamedValue<T>(String name, Class<T> type) {
    public Optional<T> find(Handle sql) {
        return sql.select("SELECT json FROM named_values WHERE name = ?", name)
                .map(TextColumns.json(type))
                .findOne();
    }

    public void store(Handle sql, T value) {
        sql.execute(
                "INSERT INTO named_values VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET json = excluded.json",
                name,
                Json.text(value));
    }
}

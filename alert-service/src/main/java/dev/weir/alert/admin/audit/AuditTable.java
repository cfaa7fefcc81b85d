package dev.weir.alert.admin.audit;

import static dev.weir.alert.ledger.TextColumns.withoutNul;

import dev.weir.alert.ledger.TextColumns;
import dev.weir.alert.request.Page;
import dev.weir.alert.request.Paging;
import dev.weir.ledger.Rows;
import dev.weir.model.json.Json;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The audit log's rows in the ledger. */
public final class AuditTable {
    private AuditTable() {}

    /** A line that is there already is replaced. The lines must have different ids. */
    public static void store(Handle sql, Collection<AuditLine> lines) {
        Rows.each(
                sql,
                "INSERT INTO audit_lines VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (id)"
                        + " DO UPDATE SET json = excluded.json, personal_json = excluded.personal_json",
                lines,
                line -> Arrays.asList(
                        line.id(),
                        line.area().jsonName(),
                        withoutNul(line.actor()),
                        withoutNul(line.subject()),
                        Json.text(line.withoutPersonalDetails()),
                        line.equals(line.withoutPersonalDetails()) ? null : Json.text(line)));
    }

    /** Takes the personal details from some of the older lines. Returns whether there were any. */
    public static boolean forgetDetailsBefore(Handle sql, long timeMillis) {
        String update = "UPDATE audit_lines SET personal_json = NULL WHERE id IN"
                + " (SELECT id FROM audit_lines WHERE personal_json IS NOT NULL AND id < ? LIMIT 5000)";
        return sql.execute(update, AuditLine.firstIdAt(timeMillis)) > 0;
    }

    /** Newest first. */
    public static Page<AuditLine> page(Handle sql, AuditLog.Filter filter, Paging paging) {
        AuditArea area = filter.area();
        Map<String, @Nullable String> conditions = new LinkedHashMap<>();
        conditions.put(" AND area = ?", area == null ? null : area.jsonName());
        conditions.put(" AND actor = ?", filter.actor());
        conditions.put(" AND subject = ?", filter.subject());
        conditions.put(" AND id < ?", paging.after());
        conditions.values().removeIf(Objects::isNull);
        String query =
                "SELECT coalesce(personal_json, json) AS json FROM audit_lines WHERE true%s ORDER BY id DESC LIMIT %s"
                        .formatted(String.join("", conditions.keySet()), paging.limit() + 1);
        return paging.cut(
                sql.select(
                                query,
                                conditions.values().stream()
                                        .map(TextColumns::withoutNul)
                                        .toArray())
                        .map(TextColumns.json(AuditLine.class))
                        .list(),
                AuditLine::id);
    }
}

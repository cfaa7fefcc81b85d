package dev.weir.alert.admin.audit;

import static dev.weir.alert.ledger.TextColumns.withoutNul;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Multimap;
import dev.weir.alert.ledger.TextColumns;
import dev.weir.alert.request.Page;
import dev.weir.alert.request.Paging;
import dev.weir.ledger.Rows;
import dev.weir.model.event.EventKey;
import dev.weir.model.event.Field;
import dev.weir.model.json.Json;
import dev.weir.model.merchant.MerchantScope;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The audit log's rows in the ledger. */
public final class AuditTable {
    private static final int ROWS_FETCHED = 1_000;

    private AuditTable() {}

    public static void store(Handle sql, Collection<AuditLine> lines) {
        storeEntries(sql, lines.stream().map(line -> line.about(List.of())).toList());
    }

    /** A line that is there already keeps its details, or their absence. The lines must have different ids. */
    public static void storeEntries(Handle sql, Collection<AuditEntry> entries) {
        Rows.each(
                sql,
                "INSERT INTO audit_lines VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET json = excluded.json",
                entries.stream().map(AuditEntry::line).toList(),
                line -> Arrays.asList(
                        line.id(),
                        line.area().jsonName(),
                        withoutNul(line.actor()),
                        withoutNul(line.subject()),
                        words(line.action() + " " + line.subject()
                                + (line.canBePersonal() ? "" : " " + line.summary())),
                        Json.text(line.withoutPersonalDetails())));
        Rows.each(
                sql,
                "INSERT INTO audit_details VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
                entries.stream().filter(entry -> entry.line().canBePersonal()).toList(),
                entry -> Arrays.asList(
                        entry.line().id(),
                        entry.entity(),
                        words(entry.line().summary()),
                        Json.text(entry.line().summary())));
        link(sql, "audit_merchants", entries, entry -> merchantsOf(entry.line()).stream());
        link(sql, "audit_events", entries, entry -> entry.events().stream().map(EventKey::text));
    }

    /** Newest first. */
    public static Page<AuditLine> page(Handle sql, AuditFilter filter, MerchantScope scope, Paging paging) {
        AuditArea area = filter.area();
        AuditSelect select = new AuditSelect()
                .within(scope)
                .where("line.area = ?", area == null ? null : area.jsonName())
                .where("line.actor = ?", filter.actor())
                .where("line.subject = ?", filter.subject())
                .where("line.id IN (SELECT id FROM audit_merchants WHERE merchant_id = ?)", filter.merchantId())
                .where("line.id >= ?", firstIdAt(filter.from()))
                .where("line.id < ?", firstIdAt(filter.until()))
                .where("line.id < ?", paging.after());
        String text = filter.text();
        if (text != null) {
            select.whereAny(Map.of(
                    "line.words LIKE ? ESCAPE '!'", holding(text),
                    "details.words LIKE ? ESCAPE '!'", holding(text),
                    "details.entity = ?", asEntity(text),
                    "line.id IN (SELECT id FROM audit_events WHERE event_key = ?)", text));
        }
        List<AuditLine> lines = select.query(
                        sql, "line.json, details.json", " ORDER BY line.id DESC LIMIT " + (paging.limit() + 1))
                .map((row, context) ->
                        withDetails(TextColumns.json(AuditLine.class).map(row, context), row.getString(2)))
                .list();
        return paging.cut(lines, AuditLine::id);
    }

    /** Whose the latest line about a subject is. */
    static List<String> merchantsOf(Handle sql, AuditArea area, String subject) {
        return page(sql, AuditFilter.of(area, null, subject), MerchantScope.ALL, new Paging(null, 1)).items().stream()
                .flatMap(line -> merchantsOf(line).stream())
                .toList();
    }

    /** The lines whose details are about one of these values, or mention one. It reads all details once. */
    public static List<String> idsAbout(Handle sql, Multimap<Field, String> values, MerchantScope scope) {
        Set<String> entities = new HashSet<>();
        values.forEach((field, value) -> entities.add(AuditEntry.entity(field, value)));
        Mentions mentions =
                new Mentions(values.values().stream().map(AuditTable::words).toList());
        return new AuditSelect()
                .within(scope)
                .query(sql, "line.id, details.entity, details.words", " AND details.words IS NOT NULL")
                .setFetchSize(ROWS_FETCHED)
                .reduceResultSet(new ArrayList<>(), (ids, row, context) -> {
                    if (entities.contains(row.getString(2)) || mentions.occurIn(row.getString(3))) {
                        ids.add(row.getString(1));
                    }
                    return ids;
                });
    }

    /** For good, even if the lines are yet to be written. */
    public static void forgetDetails(Handle sql, Collection<String> ids) {
        Rows.each(
                sql,
                "INSERT INTO audit_details (id) VALUES (?)"
                        + " ON CONFLICT (id) DO UPDATE SET entity = NULL, words = NULL, json = NULL",
                new TreeSet<>(ids),
                id -> Arrays.<@Nullable Object>asList(id));
    }

    /** An action on several merchants' alerts has a line for each, and all of those have its comment. */
    public static void forgetDetailsOfEvents(Handle sql, Collection<EventKey> events) {
        Set<String> actions = new TreeSet<>();
        for (EventKey event : events) {
            sql.select("SELECT id FROM audit_events WHERE event_key = ?", event.text())
                    .mapTo(String.class)
                    .forEach(id -> actions.add(AuditLine.idOfFirstPart(id)));
        }
        Rows.each(
                sql,
                "UPDATE audit_details SET entity = NULL, words = NULL, json = NULL WHERE id >= ? AND id < ?",
                actions,
                id -> Arrays.<@Nullable Object>asList(id, AuditLine.idAfterAllParts(id)));
    }

    /** Takes the personal details from some of the older lines. Returns whether there were any. */
    public static boolean forgetDetailsBefore(Handle sql, long timeMillis) {
        String delete = "DELETE FROM audit_details WHERE id IN (SELECT id FROM audit_details WHERE id < ? LIMIT 5000)";
        return sql.execute(delete, AuditLine.firstIdAt(timeMillis)) > 0;
    }

    private static void link(
            Handle sql, String table, Collection<AuditEntry> entries, Function<AuditEntry, Stream<String>> names) {
        Rows.each(
                sql,
                "INSERT INTO " + table + " VALUES (?, ?) ON CONFLICT DO NOTHING",
                entries.stream()
                        .flatMap(entry -> names.apply(entry)
                                .map(name -> Map.entry(name, entry.line().id())))
                        .toList(),
                link -> Arrays.asList(withoutNul(link.getKey()), link.getValue()));
    }

    private static List<String> merchantsOf(AuditLine line) {
        return requireNonNullElse(line.merchants(), List.of());
    }

    private static AuditLine withDetails(AuditLine line, @Nullable String json) {
        return json == null ? line : line.saying(Json.read(json.getBytes(UTF_8), String.class));
    }

    private static @Nullable String firstIdAt(@Nullable Instant time) {
        return time == null ? null : AuditLine.firstIdAt(time.toEpochMilli());
    }

    private static String words(String text) {
        return withoutNul(text.toLowerCase(Locale.ROOT));
    }

    /** An entry is listed under its mailbox or its IPv6 network, which the spelling in an event need not show. */
    private static String asEntity(String text) {
        return AuditEntry.entity(text.contains("@") ? Field.EMAIL : Field.IP, words(text));
    }

    /** The pattern for LIKE. */
    private static String holding(String text) {
        return "%" + words(text).replaceAll("[!%_]", "!$0") + "%";
    }
}

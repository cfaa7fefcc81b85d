package dev.weir.alert.admin.audit;

import static dev.weir.alert.ledger.TextColumns.withoutNul;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.weir.alert.ledger.TextColumns;
import dev.weir.alert.request.Page;
import dev.weir.alert.request.Paging;
import dev.weir.ledger.Rows;
import dev.weir.model.event.EventKey;
import dev.weir.model.event.Field;
import dev.weir.model.json.Json;
import dev.weir.model.merchant.MerchantScope;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The audit log's rows in the ledger. */
public final class AuditTable {
    /** A shorter value, such as the user 1001, may stand in a comment by chance. */
    private static final int MIN_TELLING_LENGTH = 8;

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

    /** The lines whose details are about a listed value, or mention it. The value is in normal form. */
    public static List<String> idsAbout(Handle sql, Field field, String value, MerchantScope scope) {
        TreeSet<String> ids = new TreeSet<>(new AuditSelect()
                .within(scope)
                .where("details.entity = ?", AuditEntry.entity(field, value))
                .query(sql, "line.id", "")
                .mapTo(String.class)
                .list());
        if (value.length() >= MIN_TELLING_LENGTH) {
            Pattern whole = Pattern.compile("(?<![\\p{L}\\p{N}])" + Pattern.quote(words(value)) + "(?![\\p{L}\\p{N}])");
            new AuditSelect()
                    .within(scope)
                    .where("details.words LIKE ? ESCAPE '!'", holding(value))
                    .query(sql, "line.id, details.words", "")
                    .map((row, context) -> Map.entry(row.getString(1), row.getString(2)))
                    .filter(line -> whole.matcher(line.getValue()).find())
                    .forEach(line -> ids.add(line.getKey()));
        }
        return List.copyOf(ids);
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

    public static void forgetDetailsOfEvents(Handle sql, Collection<EventKey> events) {
        Rows.each(
                sql,
                "UPDATE audit_details SET entity = NULL, words = NULL, json = NULL"
                        + " WHERE id IN (SELECT id FROM audit_events WHERE event_key = ?)",
                events,
                event -> Arrays.<@Nullable Object>asList(event.text()));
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

    /** The pattern for LIKE. */
    private static String holding(String text) {
        return "%" + words(text).replaceAll("[!%_]", "!$0") + "%";
    }
}

package dev.weir.alert.reference.lists;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.alert.ledger.Owners;
import dev.weir.alert.ledger.TextColumns;
import dev.weir.alert.request.Page;
import dev.weir.alert.request.Paging;
import dev.weir.ledger.Rows;
import dev.weir.model.event.Field;
import dev.weir.model.input.Fields;
import dev.weir.model.json.Json;
import dev.weir.model.list.ListKey;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The tables of lists and their entries. */
final class ListStore {
    private static final int IDS_PER_QUERY = 1_000;

    private static final String WIDE_ENTRIES = "SELECT count(*) FROM list_entries WHERE wide_until > :now AND ";

    /** Sorts after whatever a value can go on with. */
    private static final String LAST_TEXT =
            Character.toString(Character.MAX_CODE_POINT).repeat(Fields.MAX_IDENTIFIER_LENGTH + 1);

    private ListStore() {}

    /**
     * Which entries of a list are wanted.
     *
     * @param prefix of the values; it counts only with a field
     */
    record Search(
            String list,
            Owners owners,
            @Nullable Field field,
            String prefix,
            @Nullable Boolean imported) {}

    /** One merchant's part of a list, or the installation's. */
    private record Part(String merchant, String list) {
        static Part of(Listed entry) {
            return new Part(Owners.column(entry.merchantId()), entry.list());
        }
    }

    static boolean exists(Handle sql, String list, @Nullable String merchantId) {
        return sql.select("SELECT name FROM lists WHERE merchant = ? AND name = ?", Owners.column(merchantId), list)
                .mapTo(String.class)
                .findOne()
                .isPresent();
    }

    /** The lists that have such entries, by name. */
    static List<ListSummary> summaries(Handle sql, Owners owners) {
        return owners.bind(sql.createQuery("SELECT name, sum(entries), sum(imported) FROM lists WHERE "
                        + owners.condition() + " GROUP BY name ORDER BY name"))
                .map((row, context) -> new ListSummary(row.getString(1), row.getLong(2), row.getLong(3)))
                .list();
    }

    /** On any list, the entries with the field and value of one of the keys, in the order of their own keys. */
    static List<Listed> onAnyList(Handle sql, Owners owners, List<ListKey> keys) {
        List<Listed> found = new ArrayList<>();
        if (owners.include(null)) {
            List<ListKey> onEachList = summaries(sql, Owners.exactly(null)).stream()
                    .flatMap(list -> keys.stream().map(key -> new ListKey(list.name(), key.field(), key.value())))
                    .toList();
            found.addAll(find(sql, onEachList).values());
        }
        owners.bind(sql.createQuery(
                        "SELECT json FROM list_entries WHERE listed IN (<values>) AND " + owners.condition()))
                .bindList(
                        "values",
                        keys.stream()
                                .map(key -> place(key.field(), key.value()))
                                .toList())
                .map(TextColumns.json(Listed.class))
                .forEach(found::add);
        found.sort(Comparator.comparing(Listed::key, ListKey.ORDER));
        return found;
    }

    static Map<ListKey, Listed> find(Handle sql, Collection<ListKey> keys) {
        Map<ListKey, Listed> found = new HashMap<>();
        for (List<String> ids : Chunks.of(keys.stream().map(ListStore::id).toList(), IDS_PER_QUERY)) {
            sql.createQuery("SELECT json FROM list_entries WHERE id IN (<ids>)")
                    .bindList("ids", ids)
                    .map(TextColumns.json(Listed.class))
                    .forEach(entry -> found.put(entry.key(), entry));
        }
        return found;
    }

    /** In the order of field, value and merchant. */
    static Page<Listed> page(Handle sql, Search search, Paging paging) {
        String start = search.field() == null ? "" : place(search.field(), search.prefix());
        String after = paging.after();
        boolean resumes = after != null && Arrays.compareUnsigned(after.getBytes(UTF_8), start.getBytes(UTF_8)) >= 0;
        String list = search.list() + "\t";
        List<Listed> found = between(
                sql,
                search.owners(),
                (resumes ? "id > :from" : "id >= :from")
                        + (search.imported() == null ? "" : " AND imported = " + search.imported()),
                list + (resumes ? after : start),
                list + start + LAST_TEXT,
                paging.limit() + 1);
        return paging.cut(found, entry -> id(entry.key()).substring(list.length()));
    }

    /** The prefix that only this value has. */
    static String whole(String value) {
        return value + "\t";
    }

    /** It leaps from each field to the next, and so does not read their entries. */
    static List<Field> ownEntities(Handle sql, String list, Owners owners) {
        String start = list + "\t" + Field.OWN_PREFIX;
        List<Field> fields = new ArrayList<>();
        while (true) {
            String after = fields.isEmpty() ? start : list + "\t" + place(fields.get(fields.size() - 1), LAST_TEXT);
            List<Listed> next = between(sql, owners, "id > :from", after, start + LAST_TEXT, 1);
            if (next.isEmpty()) {
                return fields;
            }
            fields.add(next.get(0).field());
        }
    }

    /** The entries on all lists that cover many values and have not expired. */
    static long wideEntries(Handle sql, Owners owners, Instant now) {
        return owners.bind(sql.createQuery(WIDE_ENTRIES + owners.condition()))
                .bind("now", now.toEpochMilli())
                .mapTo(Long.class)
                .one();
    }

    static long wideEntriesOfMerchants(Handle sql, Instant now) {
        return sql.createQuery(WIDE_ENTRIES + "merchant > ''")
                .bind("now", now.toEpochMilli())
                .mapTo(Long.class)
                .one();
    }

    /** Replaces some stored entries with others. */
    static void replace(Handle sql, Map<ListKey, Listed> before, Map<ListKey, Listed> after) {
        Rows.each(
                sql,
                "DELETE FROM list_entries WHERE id = ?",
                before.keySet().stream().filter(key -> !after.containsKey(key)).toList(),
                key -> Arrays.asList(id(key)));
        // In the index's order, a batch touches each of its pages once.
        Map<String, Listed> byId = new TreeMap<>();
        after.forEach((key, entry) -> byId.put(id(key), entry));
        Rows.each(
                sql,
                "INSERT INTO list_entries VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET"
                        + " imported = excluded.imported, wide_until = excluded.wide_until, json = excluded.json",
                byId.values(),
                entry -> Arrays.asList(
                        id(entry.key()),
                        Owners.column(entry.merchantId()),
                        entry.merchantId() == null ? null : place(entry.field(), entry.value()),
                        entry.imported(),
                        wideUntil(entry),
                        Json.text(entry)));

        Map<Part, ListSummary> growth = new HashMap<>();
        before.values().forEach(entry -> growth.merge(Part.of(entry), ListSummary.of(entry, -1), ListSummary::plus));
        after.values().forEach(entry -> growth.merge(Part.of(entry), ListSummary.of(entry, 1), ListSummary::plus));
        Rows.each(
                sql,
                "INSERT INTO lists VALUES (?, ?, ?, ?) ON CONFLICT (merchant, name) DO UPDATE SET"
                        + " entries = lists.entries + excluded.entries, imported = lists.imported + excluded.imported",
                growth.entrySet(),
                part -> Arrays.asList(
                        part.getKey().merchant(),
                        part.getKey().list(),
                        part.getValue().entries(),
                        part.getValue().imported()));
        Rows.each(
                sql,
                "DELETE FROM lists WHERE merchant = ? AND name = ? AND entries = 0",
                growth.keySet(),
                part -> Arrays.asList(part.merchant(), part.list()));
    }

    private static List<Listed> between(
            Handle sql, Owners owners, String condition, String from, String below, int limit) {
        return owners.bind(sql.createQuery("SELECT json FROM list_entries WHERE " + condition + " AND id < :below AND "
                        + owners.condition() + " ORDER BY id LIMIT :limit"))
                .bind("from", TextColumns.withoutNul(from))
                .bind("below", TextColumns.withoutNul(below))
                .bind("limit", limit)
                .map(TextColumns.json(Listed.class))
                .list();
    }

    private static @Nullable Long wideUntil(Listed entry) {
        if (!entry.key().coversMany()) {
            return null;
        }
        Instant until = entry.validUntil();
        return until == null ? Long.MAX_VALUE : until.toEpochMilli();
    }

    /** Within a list. */
    private static String place(Field field, String value) {
        return field.jsonName() + "\t" + value;
    }

    private static String id(ListKey key) {
        return key.list() + "\t" + place(key.field(), key.value()) + "\t" + Owners.column(key.merchantId());
    }
}

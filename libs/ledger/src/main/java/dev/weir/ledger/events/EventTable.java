package dev.weir.ledger.events;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.CaseFormat;
import dev.weir.ledger.Rows;
import dev.weir.ledger.index.Place;
import dev.weir.ledger.label.Labels;
import dev.weir.ledger.review.Reviews;
import dev.weir.model.decision.Verdict;
import dev.weir.model.event.Field;
import dev.weir.model.json.Json;
import dev.weir.model.merchant.MerchantScope;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * The table of events, as rows.
 *
 * @param beforeEvent runs before each event is read or opened
 */
record EventTable(Handle sql, Runnable beforeEvent) {
    private static final List<Field> FIELDS = Field.BUILT_IN;
    private static final String FIELD_COLUMNS =
            FIELDS.stream().map(EventTable::columnOf).collect(Collectors.joining(", "));
    private static final String STANDING_COLUMNS =
            "revision, verdict, score, flagged, rules, shadow_rules, failed_rules, json_bytes";
    private static final String COLUMNS = "type, id, content_hash, amount, currency, " + STANDING_COLUMNS
            + ", transaction_id, entities, " + FIELD_COLUMNS;
    private static final int FIRST_FIELD = 18;
    private static final int FIRST_OF_REVIEW = FIRST_FIELD + FIELDS.size();
    private static final int FIRST_OF_LABELS = FIRST_OF_REVIEW + Reviews.COLUMN_COUNT;
    private static final String SELECT =
            "SELECT events.time, events.ref, " + COLUMNS + ", " + Reviews.COLUMNS + ", " + Labels.COLUMNS + " FROM ";
    private static final String JOINED =
            "events LEFT JOIN reviews ON flagged AND reviews.time = events.time AND reviews.ref = events.ref"
                    + " LEFT JOIN labels ON labels.time = events.time AND labels.ref = events.ref";
    private static final int ROWS_FETCHED = 1_000;

    /** A rule's id holds no space. A merchant's may, so its own rules are stored as "/ID". */
    private static final String BETWEEN_RULES = " ";

    EventTable(Handle sql) {
        this(sql, () -> {});
    }

    static String columnOf(Field field) {
        return CaseFormat.LOWER_CAMEL.to(CaseFormat.LOWER_UNDERSCORE, field.jsonName());
    }

    /** A condition on merchant_id, whose parameters are the scope's merchants. */
    static String within(MerchantScope scope) {
        return scope.limited()
                ? "merchant_id IN (NULL" + ", ?".repeat(scope.merchants().size()) + ")"
                : "1 = 1";
    }

    Map<Place, EventRow> at(Collection<Place> places) {
        return places.isEmpty()
                ? Map.of()
                : sql.createQuery(SELECT + "<pairs> CROSS JOIN " + JOINED + " WHERE events.time = a AND events.ref = b")
                        .bind("pairs", Place.pairs(places))
                        .map((row, context) -> read(row))
                        .collectToMap(EventRow::place, row -> row);
    }

    /** The events of a short period that count in {@link RuleTotals}. The end is not included. */
    void forEachHitOrFraud(long fromMillis, long untilMillis, MerchantScope scope, Consumer<EventRow> out) {
        Object[] values = Stream.concat(Stream.of(fromMillis, untilMillis), scope.merchants().stream())
                .toArray();
        sql.select(
                        SELECT + JOINED + " WHERE events.time >= ? AND events.time < ?"
                                + " AND (rules != '' OR shadow_rules != '' OR label = 'fraud') AND " + within(scope),
                        values)
                .setFetchSize(ROWS_FETCHED)
                .map((row, context) -> read(row))
                .forEach(out);
    }

    void insert(Collection<Map.Entry<EventRow, Bodies.Packed>> events) {
        String columns = "time, ref, " + COLUMNS + ", body_revision, body_offset, body_time, body";
        Rows.each(
                sql,
                "INSERT INTO events (" + columns + ") VALUES (" + columns.replaceAll("\\w+", "?") + ")",
                events,
                event -> {
                    EventRow row = event.getKey();
                    Bodies.Packed body = event.getValue();
                    List<@Nullable Object> values = new ArrayList<>(Arrays.asList(
                            row.place().timeMillis(),
                            row.place().ref(),
                            row.type(),
                            row.id(),
                            row.contentHash(),
                            row.amount() == null ? null : row.amount().toPlainString(),
                            row.currency()));
                    values.addAll(valuesOf(row.standing()));
                    values.add(row.transactionId());
                    values.add(ownEntities(row));
                    FIELDS.forEach(field -> values.add(row.fields().get(field)));
                    values.addAll(List.of(body.revision(), body.offset(), body.decidedMillis(), body.packed()));
                    return values;
                });
    }

    /** With its revisions, so that it can be inserted anew. */
    void delete(Place event) {
        for (String table : List.of("events", "revisions")) {
            sql.execute("DELETE FROM " + table + " WHERE time = ? AND ref = ?", event.timeMillis(), event.ref());
        }
    }

    void updateStandings(Collection<EventRow> events) {
        Rows.each(
                sql,
                "UPDATE events SET " + STANDING_COLUMNS.replaceAll("\\w+", "$0 = ?") + " WHERE time = ? AND ref = ?",
                events,
                row -> {
                    List<@Nullable Object> values = new ArrayList<>(valuesOf(row.standing()));
                    values.addAll(List.of(row.place().timeMillis(), row.place().ref()));
                    return values;
                });
    }

    void updateRevision(Collection<Place> events, int revision) {
        Rows.each(
                sql,
                "UPDATE events SET revision = ? WHERE time = ? AND ref = ?",
                events,
                event -> Arrays.asList(revision, event.timeMillis(), event.ref()));
    }

    void storeRevisions(Collection<Map.Entry<Place, Bodies.Packed>> revisions) {
        Rows.each(
                sql,
                "INSERT INTO revisions VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (time, ref, body_revision) DO UPDATE SET"
                        + " body_offset = excluded.body_offset, body_time = excluded.body_time, body = excluded.body",
                revisions,
                one -> Arrays.asList(
                        one.getKey().timeMillis(),
                        one.getKey().ref(),
                        one.getValue().offset(),
                        one.getValue().decidedMillis(),
                        one.getValue().revision(),
                        one.getValue().packed()));
    }

    private static List<@Nullable Object> valuesOf(Standing standing) {
        return Arrays.asList(
                standing.revision(),
                standing.verdict() == null ? null : standing.verdict().jsonName(),
                standing.score(),
                standing.flagged(),
                column(standing.rules()),
                column(standing.shadowRules()),
                column(standing.failedRules()),
                standing.jsonBytes());
    }

    /** As the event has them: a JSON object by name. */
    private static @Nullable String ownEntities(EventRow row) {
        Map<String, String> own = new TreeMap<>();
        row.fields().forEach((field, value) -> {
            if (field.kind() == Field.Kind.OWN_ENTITY) {
                own.put(field.jsonName().substring(Field.OWN_PREFIX.length()), value);
            }
        });
        return own.isEmpty() ? null : Json.text(own);
    }

    private EventRow read(ResultSet row) throws SQLException {
        beforeEvent.run();
        Map<Field, String> fields = new TreeMap<>();
        for (int n = 0; n < FIELDS.size(); n++) {
            String value = text(row, FIRST_FIELD + n);
            if (value != null) {
                fields.put(FIELDS.get(n), value);
            }
        }
        String own = text(row, 17);
        if (own != null) {
            Json.read(own.getBytes(UTF_8), JsonNode.class)
                    .forEachEntry((name, value) -> fields.put(Field.own(name), value.textValue()));
        }
        String amount = text(row, 6);
        String verdict = text(row, 9);
        String merchantId = fields.get(Field.MERCHANT_ID);
        Standing standing = new Standing(
                row.getInt(8),
                verdict == null ? null : Verdict.named(verdict).orElseThrow(),
                row.getInt(10),
                row.getBoolean(11),
                rules(requireNonNull(text(row, 12)), merchantId),
                rules(requireNonNull(text(row, 13)), merchantId),
                rules(requireNonNull(text(row, 14)), merchantId),
                row.getInt(15));
        return new EventRow(
                new Place(row.getLong(1), row.getLong(2)),
                requireNonNull(text(row, 3)),
                requireNonNull(text(row, 4)),
                requireNonNull(text(row, 5)),
                amount == null ? null : new BigDecimal(amount),
                text(row, 7),
                fields,
                text(row, 16),
                standing,
                Reviews.read(row, FIRST_OF_REVIEW),
                Labels.read(row, FIRST_OF_LABELS));
    }

    /** Both drivers give a text's UTF-8, and SQLite's does so far more cheaply than it makes a string. */
    private static @Nullable String text(ResultSet row, int column) throws SQLException {
        byte[] utf8 = row.getBytes(column);
        return utf8 == null ? null : new String(utf8, UTF_8);
    }

    private static String column(Set<String> rules) {
        return rules.isEmpty()
                ? ""
                : rules.stream()
                        .map(rule -> rule.substring(Math.max(0, rule.lastIndexOf('/'))))
                        .collect(Collectors.joining(BETWEEN_RULES));
    }

    private static Set<String> rules(String column, @Nullable String merchantId) {
        return column.isEmpty()
                ? Set.of()
                : Stream.of(column.split(BETWEEN_RULES, -1))
                        .map(rule -> rule.startsWith("/") ? merchantId + rule : rule)
                        .collect(Collectors.toCollection(TreeSet::new));
    }
}

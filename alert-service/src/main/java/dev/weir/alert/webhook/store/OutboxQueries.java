package dev.weir.alert.webhook.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.weir.alert.ledger.Owners;
import dev.weir.alert.webhook.endpoint.Endpoint;
import dev.weir.alert.webhook.endpoint.EndpointChange;
import dev.weir.alert.webhook.outbox.Bookmark;
import dev.weir.alert.webhook.outbox.Delivery;
import dev.weir.alert.webhook.outbox.EndpointRow;
import dev.weir.alert.webhook.outbox.Outbox;
import dev.weir.ledger.events.FirstCopies;
import dev.weir.ledger.index.Place;
import dev.weir.model.event.EventKey;
import dev.weir.model.json.Json;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Reads what {@link WebhookProjection} wrote, in the caller's transaction. */
public final class OutboxQueries implements Outbox.View {
    private static final int MAX_SURPLUS = 500;

    private final Handle sql;

    /** A delivery, and the offset of its latest record on the control topic. */
    public record Logged(long offset, Delivery delivery) {}

    /** An endpoint, and the offset of its registration. */
    public record Placed(long offset, Endpoint endpoint, EndpointRow row) {}

    /** As much of an endpoint as the metrics show. */
    public record Tally(String id, boolean deleted, boolean enabled, long pending) {}

    OutboxQueries(Handle sql) {
        this.sql = sql;
    }

    /** Those that are not deleted and were registered after the offset, oldest first. */
    public List<Placed> endpoints(Owners owners, long after, int limit) {
        return owners.bind(sql.createQuery("SELECT * FROM webhook_endpoints WHERE registered IS NOT NULL AND "
                        + owners.condition() + " AND created_offset > :after ORDER BY created_offset LIMIT :limit"))
                .bind("after", after)
                .bind("limit", limit)
                .map((found, context) -> {
                    EndpointRow row = endpointIn(found);
                    return new Placed(found.getLong("created_offset"), requireNonNull(row.endpoint()), row);
                })
                .list();
    }

    public long countOfMerchantsEndpoints() {
        return sql.select("SELECT count(*) FROM webhook_endpoints WHERE registered IS NOT NULL AND merchant <> ''")
                .mapTo(Long.class)
                .one();
    }

    public List<Tally> tallies() {
        return sql.select("SELECT id, registered IS NULL, disabled IS NULL, waiting + failing FROM webhook_endpoints")
                .map((row, context) ->
                        new Tally(row.getString(1), row.getBoolean(2), row.getBoolean(3), row.getLong(4)))
                .list();
    }

    public Optional<EndpointRow> endpoint(String id) {
        return sql.select("SELECT * FROM webhook_endpoints WHERE id = ?", id)
                .map((row, context) -> endpointIn(row))
                .findOne();
    }

    @Override
    public List<EndpointRow> changedAfter(long logOffset) {
        return sql.select("SELECT * FROM webhook_endpoints WHERE log_offset > ?", logOffset)
                .map((row, context) -> endpointIn(row))
                .list();
    }

    public Optional<Delivery> delivery(String endpointId, String id) {
        return deliveries("record_key = ?", Delivery.key(endpointId, id)).stream()
                .findFirst();
    }

    /** The latest activity first. With no stage named, those of all stages. */
    public List<Logged> log(String endpointId, Set<Delivery.Stage> stages, @Nullable Long below, int limit) {
        String named =
                stages.stream().map(stage -> "'" + stage.jsonName() + "'").collect(joining(", "));
        return logged(
                "endpoint = ?" + (stages.isEmpty() ? "" : " AND stage IN (" + named + ")")
                        + " AND log_offset < ? ORDER BY log_offset DESC LIMIT ?",
                endpointId,
                requireNonNullElse(below, Long.MAX_VALUE),
                limit);
    }

    @Override
    public List<Delivery> due(String endpointId, Instant by, int limit) {
        return deliveries(
                "endpoint = ? AND due_at <= ? ORDER BY due_at, log_offset LIMIT ?",
                endpointId,
                by.toEpochMilli(),
                limit);
    }

    @Override
    public Instant nextDue(String endpointId, Instant after) {
        return sql.select(
                        "SELECT due_at FROM webhook_deliveries WHERE endpoint = ? AND due_at > ? ORDER BY due_at LIMIT 1",
                        endpointId,
                        after.toEpochMilli())
                .map((row, context) -> Instant.ofEpochMilli(row.getLong(1)))
                .findOne()
                .orElse(Instant.MAX);
    }

    @Override
    public List<String> surplus(EndpointRow row) {
        if (row.endpoint() == null) {
            List<String> left = keys("endpoint = ? LIMIT ?", row.id(), MAX_SURPLUS);
            return left.isEmpty() ? List.of(Bookmark.key(row.id())) : left;
        }
        List<String> oldest = new ArrayList<>(surplus(row.id(), Delivery.Stage.DELIVERED, row.delivered()));
        oldest.addAll(surplus(row.id(), Delivery.Stage.FAILED, row.failed()));
        return oldest;
    }

    boolean holds(Lease lease) {
        return lease.isHeld(sql);
    }

    /** See {@link Outbox#unseen}. */
    List<Delivery> unseen(Collection<Delivery> deliveries) {
        Set<String> known = sql.createQuery("SELECT record_key FROM webhook_deliveries WHERE record_key IN (<keys>)")
                .bindList("keys", deliveries.stream().map(Delivery::key).toList())
                .mapTo(String.class)
                .set();
        FirstCopies firsts = new FirstCopies(
                sql,
                deliveries.stream()
                        .filter(Delivery::tellsOfDecision)
                        .map(OutboxQueries::eventOf)
                        .distinct()
                        .toList());
        return deliveries.stream()
                .filter(delivery -> !known.contains(delivery.key()) && !isLaterCopy(delivery, firsts))
                .toList();
    }

    private static boolean isLaterCopy(Delivery delivery, FirstCopies firsts) {
        Delivery.Subject subject = delivery.subject();
        return subject != null
                && delivery.tellsOfDecision()
                && firsts.hasOneBefore(eventOf(delivery), subject.revision(), subject.offset());
    }

    private List<String> surplus(String endpointId, Delivery.Stage stage, long count) {
        return count <= Outbox.MAX_FINISHED
                ? List.of()
                : keys(
                        "endpoint = ? AND stage = ? ORDER BY log_offset LIMIT ?",
                        endpointId,
                        stage.jsonName(),
                        Math.min(count - Outbox.MAX_FINISHED, MAX_SURPLUS));
    }

    private List<String> keys(String condition, Object... values) {
        return sql.select("SELECT record_key FROM webhook_deliveries WHERE " + condition, values)
                .mapTo(String.class)
                .list();
    }

    private List<Delivery> deliveries(String condition, Object... values) {
        return logged(condition, values).stream().map(Logged::delivery).toList();
    }

    private List<Logged> logged(String condition, Object... values) {
        return sql.select("SELECT log_offset, json FROM webhook_deliveries WHERE " + condition, values)
                .map((row, context) -> new Logged(row.getLong(1), requireNonNull(json(row, "json", Delivery.class))))
                .list();
    }

    private static Place eventOf(Delivery delivery) {
        Delivery.Subject subject = requireNonNull(delivery.subject());
        return Place.of(new EventKey(subject.type(), subject.id()), delivery.time());
    }

    private static EndpointRow endpointIn(ResultSet row) throws SQLException {
        EndpointChange.Registered registered = json(row, "registered", EndpointChange.Registered.class);
        return new EndpointRow(
                row.getString("id"),
                registered == null
                        ? null
                        : new Endpoint(
                                registered,
                                Instant.ofEpochMilli(row.getLong("created_at")),
                                json(row, "rotated", EndpointChange.Rotated.class),
                                json(row, "overlap_ended", EndpointChange.OverlapEnded.class),
                                json(row, "disabled", EndpointChange.Disabled.class)),
                json(row, "bookmark", Bookmark.class),
                row.getLong("waiting"),
                row.getLong("failing"),
                row.getLong("delivered"),
                row.getLong("failed"),
                row.getLong("log_offset"));
    }

    private static <T> @Nullable T json(ResultSet row, String column, Class<T> type) throws SQLException {
        String json = row.getString(column);
        return json == null ? null : Json.read(json.getBytes(UTF_8), type);
    }
}

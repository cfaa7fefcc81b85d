package dev.weir.alert.webhook.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import dev.weir.alert.ledger.Owners;
import dev.weir.alert.log.ControlOwner;
import dev.weir.alert.webhook.endpoint.EndpointChange;
import dev.weir.alert.webhook.outbox.Bookmark;
import dev.weir.alert.webhook.outbox.Delivery;
import dev.weir.alert.webhook.outbox.OutboxRecord;
import dev.weir.ledger.Rows;
import dev.weir.ledger.follow.Located;
import dev.weir.ledger.follow.Projection;
import dev.weir.model.log.Topic;
import dev.weir.model.log.UnreadableRecordException;
import dev.weir.model.log.Wire;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Follows the webhooks' records on the control topic. Nothing else writes endpoints or deliveries to the ledger. */
final class WebhookProjection implements Projection<WebhookProjection.Update> {
    static final String NAME = "webhooks";

    private static final String REGISTERED = "registered";
    private static final String ROTATED = "rotated";
    private static final String OVERLAP_ENDED = "overlap_ended";
    private static final String DISABLED = "disabled";
    private static final String BOOKMARK = "bookmark";

    sealed interface Update {
        String endpointId();
    }

    /** Sets or clears one column of an endpoint. */
    private record Part(
            String endpointId, String column, @Nullable String json) implements Update {}

    private record Added(String endpointId, String merchant, String json) implements Update {}

    private record Stored(String endpointId, Delivery delivery, String json) implements Update {}

    private record Forgotten(String endpointId, String key) implements Update {}

    /** An endpoint has a column for each stage. */
    private record Count(String endpointId, String stage) {}

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public List<Topic> topics() {
        return List.of(Topic.CONTROL);
    }

    @Override
    public @Nullable Update read(ConsumerRecord<String, byte[]> record) throws UnreadableRecordException {
        String key = requireNonNullElse(record.key(), "");
        byte[] value = record.value();
        if (value == null) {
            return tombstone(key);
        }
        if (key.startsWith(Delivery.KEY_PREFIX) || key.startsWith(Bookmark.KEY_PREFIX)) {
            OutboxRecord part = Wire.read(value, OutboxRecord.class);
            String json = new String(value, UTF_8);
            return part instanceof Delivery delivery
                    ? new Stored(part.endpointId(), delivery, json)
                    : new Part(part.endpointId(), BOOKMARK, json);
        }
        EndpointChange change = ControlOwner.WEBHOOKS.read(value, EndpointChange.class);
        return change == null ? null : updateOf(change, new String(value, UTF_8));
    }

    @Override
    public void apply(List<Located<Update>> batch, Handle sql) {
        Map<String, Long> touched = new HashMap<>();
        batch.forEach(record -> touched.put(record.value().endpointId(), record.offset()));
        Rows.each(
                sql,
                "INSERT INTO webhook_endpoints (id, log_offset) VALUES (?, ?)"
                        + " ON CONFLICT (id) DO UPDATE SET log_offset = excluded.log_offset",
                touched.entrySet(),
                endpoint -> Arrays.asList(endpoint.getKey(), endpoint.getValue()));

        Set<String> swept = new HashSet<>();
        List<Part> parts = new ArrayList<>();
        Map<String, Located<Update>> latest = new HashMap<>();
        for (Located<Update> record : batch) {
            if (record.value() instanceof Part part) {
                parts.add(part);
                if (part.column().equals(BOOKMARK) && part.json() == null) {
                    swept.add(part.endpointId());
                }
            } else if (record.value() instanceof Added added) {
                add(added, record, sql);
            } else if (record.value() instanceof Stored stored) {
                latest.put(stored.delivery().key(), record);
            } else if (record.value() instanceof Forgotten forgotten) {
                latest.put(forgotten.key(), record);
                swept.add(forgotten.endpointId());
            }
        }
        parts.stream()
                .collect(groupingBy(Part::column))
                .forEach((column, values) -> Rows.each(
                        sql,
                        "UPDATE webhook_endpoints SET " + column + " = ? WHERE id = ?",
                        values,
                        part -> Arrays.asList(part.json(), part.endpointId())));
        if (!latest.isEmpty()) {
            replaceDeliveries(latest, sql);
        }
        // Only the sender's own sweep takes a row away, so it cannot miss a deletion.
        Rows.each(
                sql,
                "DELETE FROM webhook_endpoints WHERE id = ? AND registered IS NULL AND bookmark IS NULL"
                        + " AND waiting + failing + delivered + failed = 0",
                swept,
                id -> Arrays.asList(id));
    }

    private static void add(Added added, Located<?> record, Handle sql) {
        sql.execute(
                "UPDATE webhook_endpoints SET registered = ?, merchant = ?, created_at = ?, created_offset = ? WHERE id = ?",
                added.json(),
                added.merchant(),
                record.timeMillis(),
                record.offset(),
                added.endpointId());
    }

    private static void replaceDeliveries(Map<String, Located<Update>> byKey, Handle sql) {
        Map<Count, Integer> growth = new HashMap<>();
        sql.createQuery("DELETE FROM webhook_deliveries WHERE record_key IN (<keys>) RETURNING endpoint, stage")
                .bindList("keys", byKey.keySet())
                .map((row, context) -> new Count(row.getString(1), row.getString(2)))
                .forEach(count -> growth.merge(count, -1, Integer::sum));

        List<Located<Stored>> kept = byKey.values().stream()
                .filter(record -> record.value() instanceof Stored)
                .map(record -> record.with((Stored) record.value()))
                .toList();
        Rows.each(sql, "INSERT INTO webhook_deliveries VALUES (?, ?, ?, ?, ?, ?)", kept, record -> {
            Delivery delivery = record.value().delivery();
            String stage = delivery.stage().jsonName();
            growth.merge(new Count(delivery.endpointId(), stage), 1, Integer::sum);
            Long dueAt = delivery.status() == Delivery.Status.PENDING
                    ? Long.valueOf(delivery.dueAt().toEpochMilli())
                    : null;
            return Arrays.<@Nullable Object>asList(
                    delivery.key(),
                    delivery.endpointId(),
                    stage,
                    record.offset(),
                    dueAt,
                    record.value().json());
        });
        growth.entrySet().stream()
                .collect(groupingBy(count -> count.getKey().stage()))
                .forEach((stage, counts) -> Rows.each(
                        sql,
                        "UPDATE webhook_endpoints SET %1$s = %1$s + ? WHERE id = ?".formatted(stage),
                        counts,
                        count -> Arrays.asList(count.getValue(), count.getKey().endpointId())));
    }

    private static @Nullable Update tombstone(String key) {
        String[] parts = key.split("/", -1);
        if (key.startsWith(Delivery.KEY_PREFIX)) {
            return new Forgotten(parts[1], key);
        }
        return key.startsWith(Bookmark.KEY_PREFIX) ? new Part(parts[1], BOOKMARK, null) : null;
    }

    /** Null for a test or a redelivery, which changes no endpoint. */
    private static @Nullable Update updateOf(EndpointChange change, String json) {
        String id = change.endpointId();
        if (change instanceof EndpointChange.Registered registered) {
            return new Added(id, Owners.column(registered.merchantId()), json);
        } else if (change instanceof EndpointChange.Rotated) {
            return new Part(id, ROTATED, json);
        } else if (change instanceof EndpointChange.OverlapEnded) {
            return new Part(id, OVERLAP_ENDED, json);
        } else if (change instanceof EndpointChange.Disabled) {
            return new Part(id, DISABLED, json);
        } else if (change instanceof EndpointChange.Enabled) {
            return new Part(id, DISABLED, null);
        }
        return change instanceof EndpointChange.Deleted ? new Part(id, REGISTERED, null) : null;
    }
}

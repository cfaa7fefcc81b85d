package dev.weir.alert.webhook.store;

import dev.weir.alert.index.ControlOwner;
import dev.weir.alert.webhook.endpoint.EndpointChange;
import dev.weir.alert.webhook.outbox.Bookmark;
import dev.weir.alert.webhook.outbox.Delivery;
import dev.weir.alert.webhook.outbox.OutboxRecord;
import dev.weir.index.follow.Located;
import dev.weir.index.follow.Projection;
import dev.weir.index.redis.Commands;
import dev.weir.index.webhook.WebhookWrites;
import dev.weir.model.log.UnreadableRecordException;
import dev.weir.model.log.Wire;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Indexes the webhooks' records on the control topic. Nothing else writes endpoints or deliveries to Redis. */
final class WebhookProjection implements Projection<WebhookProjection.Update> {

    record Update(String endpointId, Consumer<WebhookWrites> writes) {}

    @Override
    public @Nullable Update read(ConsumerRecord<String, byte[]> record) throws UnreadableRecordException {
        String key = Objects.requireNonNullElse(record.key(), "");
        byte[] value = record.value();
        if (value == null) {
            return tombstone(key);
        }
        if (key.startsWith(Delivery.KEY_PREFIX) || key.startsWith(Bookmark.KEY_PREFIX)) {
            return outbox(Wire.read(value, OutboxRecord.class), value, record.offset());
        }
        EndpointChange change = ControlOwner.WEBHOOKS.read(value, EndpointChange.class);
        return change == null
                ? null
                : new Update(change.endpointId(), writes -> change(writes, change, value, record.timestamp()));
    }

    @Override
    public void apply(List<Located<Update>> batch, Commands out) {
        for (Located<Update> record : batch) {
            record.value().writes().accept(new WebhookWrites(out, record.value().endpointId()));
        }
    }

    private static @Nullable Update tombstone(String key) {
        String[] parts = key.split("/", -1);
        if (key.startsWith(Delivery.KEY_PREFIX) && parts.length == 3) {
            return new Update(parts[1], writes -> writes.forget(parts[2]));
        }
        return key.startsWith(Bookmark.KEY_PREFIX) ? new Update(parts[1], WebhookWrites::swept) : null;
    }

    private static Update outbox(OutboxRecord record, byte[] value, long offset) {
        if (record instanceof Delivery delivery) {
            String status = delivery.status().jsonName();
            long dueAtMillis = delivery.dueAt().toEpochMilli();
            return new Update(
                    record.endpointId(), writes -> writes.delivery(delivery.id(), status, dueAtMillis, offset, value));
        }
        return new Update(record.endpointId(), writes -> writes.bookmark(value));
    }

    private static void change(WebhookWrites writes, EndpointChange change, byte[] value, long timeMillis) {
        if (change instanceof EndpointChange.Registered) {
            writes.register(value, timeMillis);
        } else if (change instanceof EndpointChange.Rotated) {
            writes.rotate(value);
        } else if (change instanceof EndpointChange.Disabled) {
            writes.disable(value);
        } else if (change instanceof EndpointChange.Enabled) {
            writes.enable();
        } else {
            writes.delete();
        }
    }
}

package dev.weir.alert.admin.audit;

import static java.util.Objects.requireNonNullElse;

import dev.weir.alert.index.ControlOwner;
import dev.weir.alert.index.Stored;
import dev.weir.alert.webhook.endpoint.EndpointChange;
import dev.weir.index.follow.Located;
import dev.weir.index.follow.Projection;
import dev.weir.index.redis.Commands;
import dev.weir.index.redis.RedisKeys;
import dev.weir.index.redis.RedisStore;
import dev.weir.kit.keys.KeyRecord;
import dev.weir.kit.keys.KeyTable;
import dev.weir.ledger.review.AlertAction;
import dev.weir.ledger.review.EventAt;
import dev.weir.model.event.EventKey;
import dev.weir.model.log.Topic;
import dev.weir.model.log.UnreadableRecordException;
import dev.weir.model.log.Wire;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** The audit lines of the control and keys topics. Those of the reference topic are written with what they change. */
final class AuditProjection implements Projection<Object> {
    /** The control topic is mostly webhook deliveries, which are not worth a write each. */
    private static final Duration PACE = Duration.ofSeconds(1);

    private final RedisStore redis;

    AuditProjection(RedisStore redis) {
        this.redis = redis;
    }

    /** Each of these records has another reader, which dead-letters it if it is unreadable. */
    @Override
    public @Nullable Object read(ConsumerRecord<String, byte[]> record) {
        try {
            if (record.topic().equals(Topic.KEYS.topicName())) {
                return Wire.read(record.value(), KeyRecord.class);
            }
            return requireNonNullElse(record.key(), "").startsWith(EndpointChange.KEY_PREFIX)
                    ? ControlOwner.WEBHOOKS.read(record.value(), EndpointChange.class)
                    : ControlOwner.ALERTS.read(record.value(), AlertAction.class);
        } catch (UnreadableRecordException e) {
            return null;
        }
    }

    @Override
    public void apply(List<Located<Object>> batch, Commands out) {
        KeyTable keys = null;
        for (Located<Object> record : batch) {
            if (record.value() instanceof AlertAction action) {
                EventAt first = action.alerts().get(0);
                String subject = new EventKey(first.type(), first.id()).text();
                AuditLine.of(record, AuditArea.ALERTS, action.action(), action.actor(), subject, action.summary())
                        .counting(action.alerts().size())
                        .writeTo(out);
            } else if (record.value() instanceof EndpointChange change) {
                AuditLine.of(
                                record,
                                AuditArea.WEBHOOKS,
                                change.action(),
                                change.actor(),
                                change.endpointId(),
                                change.summary())
                        .writeTo(out);
            } else if (record.value() instanceof KeyRecord key) {
                keys = keys == null ? keysSoFar() : keys;
                if (keys.apply(key, record.timeMillis())) {
                    out.add("RPUSH", RedisKeys.AUDIT_KEY_RECORDS, Wire.write(key));
                    line(record, key).ifPresent(line -> line.writeTo(out));
                }
            }
        }
    }

    private KeyTable keysSoFar() {
        KeyTable keys = new KeyTable();
        Stored.all(redis.call("LRANGE", RedisKeys.AUDIT_KEY_RECORDS, 0, -1).items(), KeyRecord.class)
                .forEach(record -> keys.apply(record, 0));
        return keys;
    }

    private static Optional<AuditLine> line(Located<?> record, KeyRecord key) {
        if (key instanceof KeyRecord.Issued issued) {
            String summary = "role " + issued.role().jsonName();
            return Optional.of(
                    AuditLine.of(record, AuditArea.KEYS, "key.issued", issued.actor(), issued.name(), summary));
        }
        return key instanceof KeyRecord.Revoked revoked
                ? Optional.of(
                        AuditLine.of(record, AuditArea.KEYS, "key.revoked", revoked.actor(), revoked.name(), "revoked"))
                : Optional.empty();
    }

    @Override
    public Duration pace() {
        return PACE;
    }
}

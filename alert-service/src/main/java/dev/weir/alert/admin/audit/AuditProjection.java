package dev.weir.alert.admin.audit;

import static java.util.Objects.requireNonNullElse;

import dev.weir.alert.ledger.NamedValue;
import dev.weir.alert.log.ControlOwner;
import dev.weir.alert.webhook.endpoint.EndpointChange;
import dev.weir.kit.keys.KeyRecord;
import dev.weir.kit.keys.KeyTable;
import dev.weir.ledger.follow.Located;
import dev.weir.ledger.follow.Projection;
import dev.weir.model.log.Topic;
import dev.weir.model.log.UnreadableRecordException;
import dev.weir.model.log.Wire;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The audit lines of endpoints and keys. The others are written with what they change. */
final class AuditProjection implements Projection<Object> {
    /** The control topic is mostly webhook deliveries, which are not worth a write each. */
    private static final Duration PACE = Duration.ofSeconds(1);

    /** The records that took effect so far, which say whether the next one does. */
    private static final NamedValue<KeyRecord[]> KEY_CHANGES = new NamedValue<>("key-changes", KeyRecord[].class);

    @Override
    public String name() {
        return "audit";
    }

    @Override
    public List<Topic> topics() {
        return List.of(Topic.CONTROL, Topic.KEYS);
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
                    : null;
        } catch (UnreadableRecordException e) {
            return null;
        }
    }

    @Override
    public void apply(List<Located<Object>> batch, Handle sql) {
        List<Located<KeyRecord>> keyRecords = new ArrayList<>();
        for (Located<Object> record : batch) {
            if (record.value() instanceof EndpointChange change) {
                AuditTable.store(sql, List.of(line(record, change, sql)));
            } else if (record.value() instanceof KeyRecord key) {
                keyRecords.add(record.with(key));
            }
        }
        if (!keyRecords.isEmpty()) {
            AuditTable.store(sql, applyToKeys(keyRecords, sql));
        }
    }

    /** Only its registration says whose an endpoint is. */
    private static AuditLine line(Located<?> record, EndpointChange change, Handle sql) {
        AuditLine line = AuditLine.of(
                record, AuditArea.WEBHOOKS, change.action(), change.actor(), change.endpointId(), change.summary());
        return change instanceof EndpointChange.Registered registered
                ? line.forMerchant(registered.merchantId())
                : line.forMerchants(AuditTable.merchantsOf(sql, AuditArea.WEBHOOKS, change.endpointId()));
    }

    /** Returns the lines of those that take effect. */
    private static List<AuditLine> applyToKeys(List<Located<KeyRecord>> records, Handle sql) {
        List<KeyRecord> changes = new ArrayList<>(List.of(KEY_CHANGES.find(sql).orElse(new KeyRecord[0])));
        KeyTable keys = new KeyTable();
        changes.forEach(change -> keys.apply(change, 0));
        List<AuditLine> lines = new ArrayList<>();
        for (Located<KeyRecord> record : records) {
            Optional<AuditLine> line = line(record, record.value(), keys);
            if (line.isPresent() && keys.apply(record.value(), record.timeMillis())) {
                changes.add(record.value());
                lines.add(line.get());
            }
        }
        KEY_CHANGES.store(sql, changes.toArray(KeyRecord[]::new));
        return lines;
    }

    private static Optional<AuditLine> line(Located<?> record, KeyRecord change, KeyTable before) {
        if (change instanceof KeyRecord.Issue key) {
            return Optional.of(
                    AuditLine.of(record, AuditArea.KEYS, "key.issued", key.actor(), key.name(), "role " + key.role())
                            .forMerchants(key.scope().merchants()));
        }
        if (change instanceof KeyRecord.Revoked revoked) {
            return before.withHash(revoked.hash())
                    .map(key -> AuditLine.of(
                                    record, AuditArea.KEYS, "key.revoked", revoked.actor(), key.name(), "revoked")
                            .forMerchants(key.scope().merchants()));
        }
        return Optional.empty();
    }

    @Override
    public Duration pace() {
        return PACE;
    }
}

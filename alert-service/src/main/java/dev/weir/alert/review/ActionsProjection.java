package dev.weir.alert.review;

import dev.weir.alert.admin.audit.AuditArea;
import dev.weir.alert.admin.audit.AuditEntry;
import dev.weir.alert.admin.audit.AuditLine;
import dev.weir.alert.admin.audit.AuditTable;
import dev.weir.alert.log.ControlOwner;
import dev.weir.ledger.events.EventWriter;
import dev.weir.ledger.events.Horizon;
import dev.weir.ledger.follow.Located;
import dev.weir.ledger.follow.Projection;
import dev.weir.ledger.review.AlertAction;
import dev.weir.ledger.review.EventAt;
import dev.weir.model.event.EventKey;
import dev.weir.model.log.Topic;
import dev.weir.model.log.UnreadableRecordException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Follows what analysts did into the ledger and the audit log. */
record ActionsProjection(Horizon horizon) implements Projection<AlertAction> {
    /** Webhooks write to the same topic all the time. An analyst's own action does not wait. */
    private static final Duration PACE = Duration.ofSeconds(1);

    @Override
    public String name() {
        return AlertAction.FOLLOWER;
    }

    @Override
    public List<Topic> topics() {
        return List.of(Topic.CONTROL);
    }

    @Override
    public @Nullable AlertAction read(ConsumerRecord<String, byte[]> record) throws UnreadableRecordException {
        return ControlOwner.ALERTS.read(record.value(), AlertAction.class);
    }

    @Override
    public void apply(List<Located<AlertAction>> batch, Handle sql) {
        AuditTable.storeEntries(
                sql,
                EventWriter.acted(sql, horizon, batch).stream()
                        .flatMap(record -> entries(record).stream())
                        .toList());
    }

    /** Each merchant gets a line of its own, which tells nothing of the others' alerts. */
    private static List<AuditEntry> entries(Located<AlertAction> record) {
        AlertAction action = record.value();
        Map<Optional<String>, List<EventKey>> byMerchant = new LinkedHashMap<>();
        for (EventAt alert : action.alerts()) {
            byMerchant
                    .computeIfAbsent(Optional.ofNullable(alert.merchantId()), merchant -> new ArrayList<>())
                    .add(new EventKey(alert.type(), alert.id()));
        }
        List<AuditEntry> entries = new ArrayList<>();
        byMerchant.forEach((merchant, events) -> entries.add(AuditLine.of(
                        record,
                        AuditArea.ALERTS,
                        action.action(),
                        action.actor(),
                        events.get(0).text(),
                        action.summary())
                .asPart(entries.size())
                .forMerchant(merchant.orElse(null))
                .counting(events.size())
                .about(events)));
        return entries;
    }

    @Override
    public String lock() {
        return EventWriter.LOCK;
    }

    @Override
    public Duration pace() {
        return PACE;
    }
}

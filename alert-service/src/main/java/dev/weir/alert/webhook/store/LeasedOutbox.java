package dev.weir.alert.webhook.store;

import dev.weir.alert.webhook.endpoint.EndpointChange;
import dev.weir.alert.webhook.outbox.Delivery;
import dev.weir.alert.webhook.outbox.Outbox;
import dev.weir.alert.webhook.outbox.OutboxRecord;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * One endpoint's outbox in Kafka and the ledger. A delivery is handed out only by a transaction that also finds the
 * lease held and the endpoint enabled. While nothing changes and nothing falls due, a look costs no transaction.
 */
public final class LeasedOutbox implements Outbox {
    private static final Logger LOG = Logger.getLogger(LeasedOutbox.class);

    /** No key can have this name, so the audit log tells Weir's own doing from a person's. */
    private static final String ACTOR = "(weir)";

    private final WebhookStore store;
    private final Leases leases;
    private final String id;
    private @Nullable Look last;

    private record Look(View view, int limit, long logOffset, Instant nextDue) {}

    public LeasedOutbox(WebhookStore store, Leases leases, String endpointId) {
        this.store = store;
        this.leases = leases;
        this.id = endpointId;
    }

    @Override
    public Optional<View> look(Instant dueBy, int limit) {
        if (last != null && last.limit() == limit && dueBy.isBefore(last.nextDue()) && isUnchangedSince(last)) {
            return Optional.of(new View(last.view().endpoint(), last.view().pending(), List.of(), List.of()));
        }
        Optional<Look> fresh = store.read(
                ledger -> ledger.endpoint(id).filter(leases::isHeld).flatMap(row -> look(ledger, row, dueBy, limit)));
        last = fresh.orElse(null);
        return fresh.map(Look::view);
    }

    @Override
    public List<Delivery> unseen(Collection<Delivery> deliveries) {
        return store.read(ledger -> ledger.unseen(deliveries));
    }

    @Override
    public void write(List<OutboxRecord> records, List<String> forgottenIds) {
        if (!records.isEmpty() || !forgottenIds.isEmpty()) {
            last = null;
            store.write(id, records, forgottenIds);
        }
    }

    @Override
    public void disable(String reason) {
        LOG.warnf("Webhook endpoint %s is disabled after %s", id, reason);
        store.write(new EndpointChange.Disabled(id, ACTOR, reason));
    }

    private Optional<Look> look(OutboxQueries ledger, EndpointRow row, Instant dueBy, int limit) {
        return Optional.ofNullable(row.endpoint())
                .map(endpoint -> new View(endpoint, row.pending(), ledger.due(id, dueBy, limit), ledger.surplus(row)))
                .map(view -> new Look(view, limit, row.logOffset(), ledger.nextDue(id, dueBy)));
    }

    private boolean isUnchangedSince(Look look) {
        return store.surveyed().stream()
                .anyMatch(row -> row.id().equals(id) && row.logOffset() == look.logOffset() && leases.isHeld(row));
    }
}

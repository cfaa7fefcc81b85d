package dev.weir.alert.webhook.store;

import com.google.common.collect.Iterables;
import dev.weir.alert.webhook.endpoint.EndpointChange;
import dev.weir.alert.webhook.outbox.Delivery;
import dev.weir.alert.webhook.outbox.Outbox;
import dev.weir.alert.webhook.outbox.OutboxRecord;
import dev.weir.model.log.Engine;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jboss.logging.Logger;

/**
 * The outbox in Kafka and the ledger. A delivery is handed out only by a transaction that also finds the lease held, and
 * that shows whether its endpoint is still enabled.
 */
public final class LeasedOutbox implements Outbox {
    private static final Logger LOG = Logger.getLogger(LeasedOutbox.class);
    private static final int KEYS_PER_QUERY = 1_000;

    private final WebhookStore store;
    private final Lease lease;
    private long lookedAt = -1;

    public LeasedOutbox(WebhookStore store, Lease lease) {
        this.store = store;
        this.lease = lease;
    }

    @Override
    public boolean hasMoved() {
        return store.position() != lookedAt;
    }

    @Override
    public <T> Optional<T> look(Function<View, T> looking) {
        lookedAt = store.position();
        return store.read(ledger -> ledger.holds(lease) ? Optional.of(looking.apply(ledger)) : Optional.empty());
    }

    @Override
    public List<Delivery> unseen(Collection<Delivery> deliveries) {
        List<Delivery> unseen = new ArrayList<>();
        Iterables.partition(deliveries, KEYS_PER_QUERY)
                .forEach(some -> unseen.addAll(store.read(ledger -> ledger.unseen(some))));
        return unseen;
    }

    @Override
    public void write(List<? extends OutboxRecord> records, List<String> forgottenKeys) {
        store.write(List.of(), records, forgottenKeys);
    }

    @Override
    public void disable(Map<String, String> reasons) {
        List<EndpointChange> changes = new ArrayList<>();
        reasons.forEach((id, reason) -> {
            LOG.warnf("Webhook endpoint %s is disabled after %s", id, reason);
            changes.add(new EndpointChange.Disabled(id, Engine.ACTOR, reason));
        });
        store.write(changes, List.of(), List.of());
    }
}

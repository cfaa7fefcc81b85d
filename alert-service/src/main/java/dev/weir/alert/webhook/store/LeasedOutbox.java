package dev.weir.alert.webhook.store;

import static java.util.stream.Collectors.toSet;

import dev.weir.alert.webhook.endpoint.EndpointChange;
import dev.weir.alert.webhook.outbox.Outbox;
import dev.weir.alert.webhook.outbox.OutboxRecord;
import dev.weir.index.webhook.WebhookLease;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jboss.logging.Logger;

/** One endpoint's outbox in Kafka and Redis. */
public final class LeasedOutbox implements Outbox {
    private static final Logger LOG = Logger.getLogger(LeasedOutbox.class);

    /** No key can have this name, so the audit log tells Weir's own doing from a person's. */
    private static final String ACTOR = "(weir)";

    private final WebhookStore store;
    private final WebhookLease lease;

    public LeasedOutbox(WebhookStore store, WebhookLease lease) {
        this.store = store;
        this.lease = lease;
    }

    @Override
    public Optional<View> look(Instant dueBy, int limit) {
        return lease.look(dueBy.toEpochMilli(), limit, MAX_FINISHED)
                .flatMap(look -> Rows.endpoint(look.row())
                        .map(endpoint -> new View(
                                endpoint,
                                look.row().pending(),
                                look.due().stream().map(Rows::delivery).toList(),
                                look.surplus())));
    }

    @Override
    public Set<String> known(Collection<String> deliveryIds) {
        return store.read(index -> index.deliveries(lease.endpointId(), deliveryIds)).stream()
                .map(record -> Rows.delivery(record).id())
                .collect(toSet());
    }

    @Override
    public void write(List<OutboxRecord> records, List<String> forgottenIds) {
        store.write(lease.endpointId(), records, forgottenIds);
    }

    @Override
    public void disable(String reason) {
        LOG.warnf("Webhook endpoint %s is disabled after %s", lease.endpointId(), reason);
        store.write(new EndpointChange.Disabled(lease.endpointId(), ACTOR, reason));
    }
}

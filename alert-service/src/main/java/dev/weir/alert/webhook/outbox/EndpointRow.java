package dev.weir.alert.webhook.outbox;

import dev.weir.alert.webhook.endpoint.Endpoint;
import org.jspecify.annotations.Nullable;

/**
 * What the ledger holds of one endpoint, with the counts of its deliveries by {@link Delivery.Stage}.
 *
 * @param endpoint null if it is deleted, and not yet swept away
 * @param logOffset changes with every record about the endpoint or its deliveries
 */
public record EndpointRow(
        String id,
        @Nullable Endpoint endpoint,
        @Nullable Bookmark bookmark,
        long waiting,
        long failing,
        long delivered,
        long failed,
        long logOffset) {

    public long pending() {
        return waiting + failing;
    }

    public boolean isEnabled() {
        return endpoint != null && endpoint.enabled();
    }

    boolean hasSurplus() {
        return endpoint == null || Math.max(delivered, failed) > Outbox.MAX_FINISHED;
    }
}

package dev.weir.alert.webhook.store;

import dev.weir.alert.webhook.endpoint.Endpoint;
import dev.weir.alert.webhook.outbox.Bookmark;
import org.jspecify.annotations.Nullable;

/**
 * What the ledger holds of one endpoint, with the counts of its deliveries.
 *
 * @param endpoint null if it is deleted, and not yet swept away
 * @param logOffset changes with every record about the endpoint or its deliveries
 */
public record EndpointRow(
        String id,
        @Nullable Endpoint endpoint,
        @Nullable Bookmark bookmark,
        long pending,
        long delivered,
        long failed,
        long logOffset,
        @Nullable Lease lease) {

    /** See {@link Leases}. */
    public record Lease(String holder, long beat) {}

    public boolean isEnabled() {
        return endpoint != null && endpoint.enabled();
    }
}

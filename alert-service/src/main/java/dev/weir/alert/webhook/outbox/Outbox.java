package dev.weir.alert.webhook.outbox;

import dev.weir.alert.webhook.endpoint.Endpoint;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** The durable state of one endpoint, as the holder of its lease sees it. Any call may throw in an outage. */
public interface Outbox {
    /** Further decisions wait in Kafka, behind the bookmark. */
    int MAX_PENDING = 10_000;

    /** The log keeps this many delivered entries, and as many failed ones. */
    int MAX_FINISHED = 10_000;

    /**
     * The outbox at one moment.
     *
     * @param due earliest first; it may leave out what the last look gave, if nothing was written since
     * @param surplus the ids of some entries that have fallen off the log
     */
    record View(Endpoint endpoint, long pending, List<Delivery> due, List<String> surplus) {}

    /** Empty if the lease is lost or the endpoint is deleted. */
    Optional<View> look(Instant dueBy, int limit);

    /**
     * Of some new deliveries, at least one, those that the outbox does not hold in any status, and whose revision is not
     * known to be on the topic earlier.
     */
    List<Delivery> unseen(Collection<Delivery> deliveries);

    /** Returns once the change is durable and {@link #look} shows it. */
    void write(List<OutboxRecord> records, List<String> forgottenIds);

    void disable(String reason);
}

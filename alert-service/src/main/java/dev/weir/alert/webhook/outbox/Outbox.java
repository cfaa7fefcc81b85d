package dev.weir.alert.webhook.outbox;

import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The durable state of all endpoints, as the holder of the lease sees it. Any call may throw in an outage. */
public interface Outbox {
    /** Of one endpoint. Its further news waits in Kafka, behind its bookmark. */
    int MAX_PENDING = 10_000;

    /** An endpoint's log keeps this many delivered entries, and as many failed ones. */
    int MAX_FINISHED = 10_000;

    /** The outbox at one moment. */
    interface View {
        /** Those whose {@link EndpointRow#logOffset} is greater. */
        List<EndpointRow> changedAfter(long logOffset);

        /** Earliest first. */
        List<Delivery> due(String endpointId, Instant by, int limit);

        /** {@link Instant#MAX} if no delivery falls due after the given time. */
        Instant nextDue(String endpointId, Instant after);

        /** The keys of some records that have fallen off the endpoint's log, or that its deletion has left behind. */
        List<String> surplus(EndpointRow row);
    }

    /** False if no endpoint has changed since the last look. It costs no transaction. */
    boolean hasMoved();

    /** Empty if the lease is lost. */
    <T> Optional<T> look(Function<View, T> looking);

    /**
     * Of some new deliveries, those that the outbox does not hold in any status, and whose revision is not known to be on
     * the topic earlier.
     */
    List<Delivery> unseen(Collection<Delivery> deliveries);

    /** Returns once the change is durable and {@link #look} shows it. */
    void write(List<? extends OutboxRecord> records, List<String> forgottenKeys);

    /** Likewise. The reasons are by endpoint. */
    void disable(Map<String, String> reasons);
}

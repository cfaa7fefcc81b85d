package dev.weir.alert.webhook.api;

import dev.weir.alert.request.Page;
import dev.weir.alert.request.Paging;
import dev.weir.alert.webhook.outbox.Delivery;
import dev.weir.alert.webhook.store.OutboxQueries;
import dev.weir.alert.webhook.store.WebhookStore;
import dev.weir.kit.http.ProblemException;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The delivery log, and deliveries made by hand. Every call blocks. */
@Singleton
public final class DeliveryService {
    private static final Pattern ID = Pattern.compile("msg_[0-9a-f]+");

    private final WebhookStore store;
    private final EndpointService endpoints;
    private final Clock clock;

    DeliveryService(WebhookStore store, EndpointService endpoints, Clock clock) {
        this.store = store;
        this.endpoints = endpoints;
        this.clock = clock;
    }

    /** The latest activity first. */
    public Page<DeliveryView> log(String endpointId, Delivery.@Nullable Status status, Paging paging) {
        String after = paging.after();
        int limit = paging.limit();

        if (after != null && !after.matches("[0-9]{1,18}")) {
            throw Paging.wrongCursor();
        }
        endpoints.find(endpointId);
        Long below = after == null ? null : Long.valueOf(after);
        List<OutboxQueries.Logged> found = store.read(ledger -> ledger.log(endpointId, status, below, limit + 1));
        return new Page<>(
                found.stream()
                        .limit(limit)
                        .map(logged -> DeliveryView.of(logged.delivery()))
                        .toList(),
                found.size() > limit
                        ? Paging.cursor(String.valueOf(found.get(limit - 1).offset()))
                        : null);
    }

    public DeliveryView get(String endpointId, String deliveryId) {
        endpoints.find(endpointId);
        return DeliveryView.of(find(endpointId, deliveryId));
    }

    /** Sends it again now, whatever its status, with the same id and body. */
    public DeliveryView redeliver(String endpointId, String deliveryId, String actor) {
        requireEnabled(endpointId);
        return queue(find(endpointId, deliveryId).again(actor, clock.instant()));
    }

    public DeliveryView test(String endpointId, String actor) {
        requireEnabled(endpointId);
        return queue(Delivery.test(endpointId, actor, clock.instant()));
    }

    private DeliveryView queue(Delivery delivery) {
        store.write(delivery.endpointId(), List.of(delivery), List.of());
        return DeliveryView.of(delivery);
    }

    private Delivery find(String endpointId, String deliveryId) {
        return Optional.of(deliveryId)
                .filter(ID.asMatchPredicate())
                .flatMap(id -> store.read(ledger -> ledger.delivery(endpointId, id)))
                .orElseThrow(() -> ProblemException.notFound("the endpoint's log has no delivery with this id"));
    }

    private void requireEnabled(String endpointId) {
        if (!endpoints.find(endpointId).enabled()) {
            throw ProblemException.conflict("endpoint_disabled", "id", "the endpoint is disabled; enable it first");
        }
    }
}

package dev.weir.alert.webhook.api;

import dev.weir.alert.request.Page;
import dev.weir.alert.request.Paging;
import dev.weir.alert.webhook.endpoint.EndpointChange;
import dev.weir.alert.webhook.outbox.Delivery;
import dev.weir.alert.webhook.store.OutboxQueries;
import dev.weir.alert.webhook.store.WebhookStore;
import dev.weir.kit.auth.Caller;
import dev.weir.kit.http.ProblemException;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The delivery log, and deliveries made by hand, of the endpoints that the request's caller can find. Every call blocks. */
@Singleton
public final class DeliveryService {
    private static final Pattern ID = Pattern.compile("msg_[0-9a-f]+");

    private final WebhookStore store;
    private final EndpointService endpoints;
    private final Caller caller;
    private final Clock clock;

    DeliveryService(WebhookStore store, EndpointService endpoints, Caller caller, Clock clock) {
        this.store = store;
        this.endpoints = endpoints;
        this.caller = caller;
        this.clock = clock;
    }

    /** The latest activity first. */
    public Page<DeliveryView> log(String endpointId, @Nullable DeliveryFilter filter, Paging paging) {
        Long below = EndpointService.offsetIn(paging);
        endpoints.find(endpointId);
        Set<Delivery.Stage> stages = filter == null ? Set.of() : filter.stages();
        Page<OutboxQueries.Logged> page = paging.cut(
                store.read(ledger -> ledger.log(endpointId, stages, below, paging.limit() + 1)),
                logged -> String.valueOf(logged.offset()));
        return new Page<>(
                page.items().stream()
                        .map(logged -> DeliveryView.of(logged.delivery()))
                        .toList(),
                page.next());
    }

    public DeliveryView get(String endpointId, String deliveryId) {
        endpoints.find(endpointId);
        return DeliveryView.of(find(endpointId, deliveryId));
    }

    /** Sends it again now, whatever its status, with the same id. */
    public DeliveryView redeliver(String endpointId, String deliveryId) {
        requireEnabled(endpointId);
        Delivery delivery = find(endpointId, deliveryId).again(caller.name(), clock.instant());
        Delivery.Subject subject = delivery.subject();
        String about =
                delivery.type().jsonName() + (subject == null ? "" : " of " + subject.type() + "/" + subject.id());
        return queue(delivery, new EndpointChange.Redelivered(endpointId, caller.name(), deliveryId, about));
    }

    public DeliveryView test(String endpointId) {
        requireEnabled(endpointId);
        Delivery delivery = Delivery.test(endpointId, caller.name(), clock.instant());
        return queue(delivery, new EndpointChange.Tested(endpointId, caller.name(), delivery.id()));
    }

    private DeliveryView queue(Delivery delivery, EndpointChange audited) {
        store.write(List.of(audited), List.of(delivery), List.of());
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

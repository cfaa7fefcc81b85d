package dev.weir.alert.webhook.api;

import dev.weir.alert.webhook.format.Notice;
import dev.weir.alert.webhook.outbox.Delivery;
import dev.weir.model.decision.Verdict;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A delivery as users see it.
 *
 * @param id the webhook-id
 * @param attempts the latest few, newest first
 */
public record DeliveryView(
        String id,
        Notice.Type type,
        @Nullable About decision,
        Notice.@Nullable Braked braked,
        Delivery.Status status,
        Instant queuedAt,
        @Nullable String requestedBy,
        @Nullable Instant nextAttemptAt,
        int failures,
        List<Delivery.Attempt> attempts) {

    public record About(String type, String id, int revision, Verdict verdict) {}

    static DeliveryView of(Delivery delivery) {
        Delivery.Subject subject = delivery.subject();
        return new DeliveryView(
                delivery.id(),
                delivery.type(),
                subject == null ? null : new About(subject.type(), subject.id(), subject.revision(), subject.verdict()),
                delivery.braked(),
                delivery.status(),
                delivery.queuedAt(),
                delivery.actor(),
                delivery.status() == Delivery.Status.PENDING ? delivery.dueAt() : null,
                delivery.failures(),
                delivery.attempts());
    }
}

package dev.weir.alert.webhook.outbox;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.weir.alert.webhook.endpoint.Endpoint;
import dev.weir.alert.webhook.endpoint.Sealer;
import dev.weir.alert.webhook.format.Format;
import dev.weir.alert.webhook.format.Letter;
import dev.weir.alert.webhook.format.Notice;
import dev.weir.alert.webhook.net.Post;
import dev.weir.model.decision.Decision;
import dev.weir.model.merchant.MerchantView;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns deliveries into requests. Every attempt in every format comes through here, and shows only what its endpoint may see. */
public final class Letters {
    @FunctionalInterface
    public interface Decisions {
        /** Without what has been erased from it since. Empty if Weir no longer holds it. */
        Optional<Decision> read(Delivery.Subject subject);
    }

    /**
     * What became of one load.
     *
     * @param post null if nothing is carried
     * @param lost those whose decision can no longer be read
     */
    record Written(@Nullable Post post, List<Delivery> carried, List<Delivery> lost) {}

    private final Decisions decisions;
    private final Sealer sealer;

    public Letters(Decisions decisions, Sealer sealer) {
        this.decisions = decisions;
        this.sealer = sealer;
    }

    /**
     * What each request is to carry. A chat gets one message at a time: a test or a brake by itself, or else all that is
     * due of decisions, or of resolutions.
     */
    static List<List<Delivery>> loads(Format format, List<Delivery> deliveries) {
        if (!format.isChat() || deliveries.isEmpty()) {
            return deliveries.stream().map(List::of).toList();
        }
        return List.of(deliveries.stream()
                .filter(delivery -> delivery.subject() == null)
                .findFirst()
                .map(List::of)
                .orElseGet(() -> deliveries.stream()
                        .filter(delivery ->
                                delivery.tellsOfDecision() == deliveries.get(0).tellsOfDecision())
                        .toList()));
    }

    Written write(Endpoint endpoint, List<Delivery> load, Instant now) {
        List<Notice> shown = new ArrayList<>();
        List<Delivery> carried = new ArrayList<>();
        List<Delivery> lost = new ArrayList<>();
        for (Delivery delivery : load) {
            if (shown.size() < Letter.MAX_SHOWN) {
                Optional<Notice> notice = notice(endpoint, delivery);
                if (notice.isEmpty()) {
                    lost.add(delivery);
                    continue;
                }
                shown.add(notice.get());
            }
            carried.add(delivery);
        }
        Post post = carried.isEmpty()
                ? null
                : endpoint.format().write(new Letter(shown, counts(carried)), endpoint.destination(sealer, now), now);
        return new Written(post, carried, lost);
    }

    private Optional<Notice> notice(Endpoint endpoint, Delivery delivery) {
        Delivery.Subject subject = delivery.subject();
        if (subject == null) {
            return Optional.of(new Notice(delivery.id(), delivery.time(), null, null, null, delivery.braked()));
        }
        return decisions
                .read(subject)
                // After Kafka has lost records, a delivery's place may hold another decision, even another merchant's.
                .filter(decision -> subject.names(decision)
                        && endpoint.scope().covers(decision.event().merchantId()))
                .map(decision -> new Notice(
                        delivery.id(),
                        delivery.time(),
                        MerchantView.of(decision, endpoint.scope()),
                        subject.previousVerdict(),
                        subject.resolved(),
                        null));
    }

    private static Map<String, Long> counts(List<Delivery> deliveries) {
        return deliveries.stream()
                .map(Delivery::subject)
                .filter(Objects::nonNull)
                .map(subject -> subject.resolved() == null
                        ? subject.verdict().jsonName()
                        : subject.resolved().status().jsonName())
                .collect(groupingBy(word -> word, counting()));
    }
}

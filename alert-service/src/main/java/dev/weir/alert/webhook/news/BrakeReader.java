package dev.weir.alert.webhook.news;

import dev.weir.alert.log.Pause;
import dev.weir.alert.reference.ReferenceLog;
import dev.weir.alert.reference.policy.PolicyStore;
import dev.weir.alert.webhook.endpoint.Subscription;
import dev.weir.alert.webhook.format.Notice;
import dev.weir.alert.webhook.outbox.Delivery;
import dev.weir.alert.webhook.outbox.Lane;
import dev.weir.alert.webhook.outbox.NewsLog;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;

/**
 * Reads tripped brakes from the ledger. Several instances may log one trip, and only the ledger knows which of their
 * records became a version.
 */
final class BrakeReader implements NewsLog {
    private static final Duration PAUSE = Duration.ofMillis(500);
    private static final int MAX_TRIPS = 100;

    private final ReferenceLog reference;
    private final InstantSource clock;

    BrakeReader(ReferenceLog reference, InstantSource clock) {
        this.reference = reference;
        this.clock = clock;
    }

    @Override
    public boolean concerns(Subscription subscription) {
        return subscription.hearsOfBrakes();
    }

    @Override
    public List<Lane> lanes() {
        return List.of(Lane.REFERENCE);
    }

    @Override
    public List<Stretch> read(Map<Lane, Long> starts, Duration wait) {
        long from = starts.getOrDefault(Lane.REFERENCE, 0L);
        List<Entry> entries = reference.read(sql -> PolicyStore.tripsFrom(sql, from, MAX_TRIPS)).stream()
                .map(trip -> new Entry(trip.logOffset(), () -> news(trip)))
                .toList();
        if (entries.isEmpty()) {
            Pause.of(wait.isZero() ? wait : PAUSE);
            return List.of();
        }
        return List.of(new Stretch(
                Lane.REFERENCE, from, entries.get(entries.size() - 1).offset() + 1, entries));
    }

    @Override
    public void close() {}

    private List<News> news(PolicyStore.Trip trip) {
        return trip.braked().stream()
                .map(rule -> new Notice.Braked(
                        rule.rule(),
                        trip.version(),
                        trip.merchantId(),
                        rule.fired(),
                        rule.events(),
                        rule.above(),
                        rule.within()))
                .map(braked -> new News(
                        braked.merchantId(),
                        Subscription::hearsOfBrakes,
                        endpointId ->
                                Delivery.ofBrake(endpointId, braked, trip.logOffset(), trip.time(), clock.instant())))
                .toList();
    }
}

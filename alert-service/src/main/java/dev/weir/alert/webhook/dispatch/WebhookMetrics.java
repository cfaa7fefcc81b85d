package dev.weir.alert.webhook.dispatch;

import dev.weir.alert.webhook.outbox.Delivery;
import dev.weir.alert.webhook.store.OutboxQueries.Tally;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/** The gauges come from the ledger, so every instance reports the same. The counters are this instance's own. */
@Singleton
final class WebhookMetrics {
    private final MeterRegistry registry;
    private final MultiGauge pending;
    private final MultiGauge enabled;
    private volatile Map<String, Tally> latest = Map.of();

    WebhookMetrics(MeterRegistry registry) {
        this.registry = registry;
        this.pending = MultiGauge.builder("weir.webhook.pending")
                .description("Deliveries in an endpoint's outbox")
                .register(registry);
        this.enabled = MultiGauge.builder("weir.webhook.enabled")
                .description("1 if an endpoint is enabled, and 0 if it is disabled")
                .register(registry);
        Gauge.builder("weir.webhook.backlog", this::backlog)
                .description("Deliveries in all outboxes")
                .register(registry);
        List.of(Delivery.Status.values()).forEach(this::attempts);
    }

    void count(Delivery outcome) {
        attempts(outcome.status()).increment();
    }

    void show(List<Tally> rows) {
        latest = rows.stream()
                .filter(row -> !row.deleted())
                .collect(Collectors.toUnmodifiableMap(Tally::id, row -> row));
        show(pending, Tally::pending);
        show(enabled, row -> row.enabled() ? 1 : 0);
    }

    private void show(MultiGauge gauge, ToLongFunction<Tally> value) {
        gauge.register(latest.keySet().stream()
                .<MultiGauge.Row<?>>map(id -> MultiGauge.Row.of(Tags.of("endpoint", id), () -> {
                    Tally row = latest.get(id);
                    return row == null ? 0L : value.applyAsLong(row);
                }))
                .toList());
    }

    private long backlog() {
        return latest.values().stream().mapToLong(Tally::pending).sum();
    }

    private Counter attempts(Delivery.Status status) {
        return Counter.builder("weir.webhook.attempts")
                .description("Attempts at a delivery, by what became of it")
                .tag("outcome", status == Delivery.Status.PENDING ? "retrying" : status.jsonName())
                .register(registry);
    }
}

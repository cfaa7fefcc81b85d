package dev.weir.alert.webhook.dispatch;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.weir.alert.log.Pause;
import dev.weir.alert.role.ConsolePart;
import dev.weir.alert.webhook.store.Lease;
import dev.weir.alert.webhook.store.OutboxQueries;
import dev.weir.alert.webhook.store.WebhookStore;
import dev.weir.model.input.UnavailableException;
import io.quarkus.runtime.ShutdownEvent;
import jakarta.annotation.PostConstruct;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Reception;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Takes the lease if there are endpoints and no instance serves them, starts a {@link Shift}, and renews the lease. */
@Singleton
final class Dispatcher implements ConsolePart {
    private static final Logger LOG = Logger.getLogger(Dispatcher.class);
    private static final Duration ROUND = Duration.ofMillis(500);

    private final WebhookStore store;
    private final Lease lease;
    private final Shift shift;
    private final WebhookMetrics metrics;
    private final ScheduledExecutorService rounds =
            Executors.newSingleThreadScheduledExecutor(task -> daemon(task, "lease"));
    private volatile @Nullable Working working;
    private volatile boolean stopping;
    private List<OutboxQueries.Tally> endpoints = List.of();
    private long talliedAt = -1;

    private record Working(Thread thread, AtomicBoolean over) {}

    Dispatcher(WebhookStore store, Lease lease, Shift shift, WebhookMetrics metrics) {
        this.store = store;
        this.lease = lease;
        this.shift = shift;
        this.metrics = metrics;
    }

    static Thread daemon(Runnable task, String name) {
        Thread thread = new Thread(task, "weir-webhook-" + name);
        thread.setDaemon(true);
        return thread;
    }

    @PostConstruct
    void start() {
        var unused = rounds.scheduleWithFixedDelay(this::round, 0, ROUND.toMillis(), MILLISECONDS);
    }

    /** First of all, because the last outcomes need the producer and the ledger. */
    void stop(@Observes(notifyObserver = Reception.IF_EXISTS) @Priority(1) ShutdownEvent event)
            throws InterruptedException {
        stopping = true;
        Working current = working;
        if (current != null) {
            current.over().set(true);
            current.thread().join(Shift.GRACE.plusSeconds(1).toMillis());
        }
        rounds.shutdownNow();
    }

    private void round() {
        try {
            Working current = working;
            if (current != null && !lease.renew()) {
                current.over().set(true);
            }
            if (store.isCaughtUp()) {
                tally();
                if (current == null && !endpoints.isEmpty() && !stopping && lease.claim()) {
                    begin();
                }
            }
        } catch (UnavailableException e) {
            // The followers and the health check report the outage.
            LOG.debugf("Webhooks wait: %s", e.getMessage());
        } catch (RuntimeException e) {
            LOG.error("The lease on webhooks could not be looked after", e);
        }
    }

    private void tally() {
        long position = store.position();
        if (position != talliedAt) {
            endpoints = store.read(OutboxQueries::tallies);
            talliedAt = position;
            metrics.show(endpoints);
        }
    }

    private void begin() {
        AtomicBoolean over = new AtomicBoolean();
        Thread thread = daemon(() -> serve(over), "sender");
        working = new Working(thread, over);
        thread.start();
    }

    private void serve(AtomicBoolean over) {
        try {
            try {
                shift.work(over);
            } finally {
                lease.release();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException e) {
            LOG.warnf("Webhooks are held up: %s", e.getMessage());
            // Meanwhile an instance that is in better health can take the lease.
            Pause.of(Shift.PAUSE_AFTER_FAILURE);
        } finally {
            working = null;
        }
    }
}

package dev.weir.alert.webhook.dispatch;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.weir.alert.role.ConsolePart;
import dev.weir.alert.webhook.store.EndpointRow;
import dev.weir.alert.webhook.store.Leases;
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
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.locks.LockSupport;
import org.jboss.logging.Logger;

/** Takes the lease of each endpoint that no instance serves, gives it a thread of its own, and renews the leases. */
@Singleton
final class Dispatcher implements ConsolePart {
    private static final Logger LOG = Logger.getLogger(Dispatcher.class);
    private static final Duration ROUND = Duration.ofMillis(500);
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(1);

    private final WebhookStore store;
    private final Leases leases;
    private final EndpointWorker worker;
    private final WebhookMetrics metrics;
    private final Map<String, Thread> working = new ConcurrentHashMap<>();
    private final ScheduledExecutorService rounds =
            Executors.newSingleThreadScheduledExecutor(task -> daemon(task, "weir-webhooks"));
    private volatile boolean stopping;

    Dispatcher(WebhookStore store, Leases leases, EndpointWorker worker, WebhookMetrics metrics) {
        this.store = store;
        this.leases = leases;
        this.worker = worker;
        this.metrics = metrics;
    }

    @PostConstruct
    void start() {
        var unused = rounds.scheduleWithFixedDelay(this::round, 0, ROUND.toMillis(), MILLISECONDS);
    }

    /** First of all, because the couriers' last outcomes need the producer and the ledger. */
    void stop(@Observes(notifyObserver = Reception.IF_EXISTS) @Priority(1) ShutdownEvent event)
            throws InterruptedException {
        stopping = true;
        long deadline = System.nanoTime() + EndpointWorker.GRACE.plusSeconds(1).toNanos();
        for (Thread thread : working.values()) {
            thread.join(
                    Math.max(1, Duration.ofNanos(deadline - System.nanoTime()).toMillis()));
        }
        rounds.shutdownNow();
    }

    private void round() {
        try {
            if (!working.isEmpty()) {
                leases.renew();
            }
            if (store.isCaughtUp()) {
                List<EndpointRow> rows = store.survey();
                metrics.show(rows);
                leases.claim(rows.stream().filter(this::needsServing).toList()).forEach(row -> begin(row.id()));
            }
        } catch (UnavailableException e) {
            // The followers and the health check report the outage.
            LOG.debugf("Webhooks wait: %s", e.getMessage());
        } catch (RuntimeException e) {
            LOG.error("Webhook endpoints could not be shared out", e);
        }
    }

    private boolean needsServing(EndpointRow row) {
        return (row.isEnabled() || row.endpoint() == null) && !stopping && !working.containsKey(row.id());
    }

    private void begin(String endpointId) {
        Thread thread = daemon(() -> serve(endpointId), "weir-webhook-" + endpointId);
        working.put(endpointId, thread);
        thread.start();
    }

    private void serve(String endpointId) {
        try {
            try {
                worker.work(endpointId, () -> stopping);
            } finally {
                leases.release(endpointId);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException e) {
            LOG.warnf("Webhooks to %s are held up: %s", endpointId, e.getMessage());
            // Meanwhile an instance that is in better health can take the lease.
            LockSupport.parkNanos(PAUSE_AFTER_FAILURE.toNanos());
        } finally {
            working.remove(endpointId);
        }
    }

    private static Thread daemon(Runnable task, String name) {
        Thread thread = new Thread(task, name);
        thread.setDaemon(true);
        return thread;
    }
}

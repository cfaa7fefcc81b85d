package dev.weir.alert.webhook.dispatch;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.weir.alert.role.ConsolePart;
import dev.weir.index.redis.IndexUnavailableException;
import dev.weir.index.redis.RedisStore;
import dev.weir.index.webhook.WebhookIndex;
import dev.weir.index.webhook.WebhookLease;
import dev.weir.index.webhook.WebhookRow;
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

    private final RedisStore redis;
    private final EndpointWorker worker;
    private final WebhookMetrics metrics;
    private final Map<WebhookLease, Thread> working = new ConcurrentHashMap<>();
    private final ScheduledExecutorService rounds =
            Executors.newSingleThreadScheduledExecutor(task -> daemon(task, "weir-webhooks"));
    private volatile boolean stopping;

    Dispatcher(RedisStore redis, EndpointWorker worker, WebhookMetrics metrics) {
        this.redis = redis;
        this.worker = worker;
        this.metrics = metrics;
    }

    @PostConstruct
    void start() {
        var unused = rounds.scheduleWithFixedDelay(this::round, 0, ROUND.toMillis(), MILLISECONDS);
    }

    /** First of all, because the couriers' last outcomes need the producer and the index. */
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
            working.keySet().forEach(WebhookLease::renew);
            List<WebhookRow> rows = new WebhookIndex(redis).rows();
            metrics.show(rows);
            for (WebhookRow row : rows) {
                boolean hasWork = row.registered() == null || row.disabled() == null;
                if (hasWork && !stopping && !isServedHere(row.id())) {
                    WebhookLease.acquire(redis, row.id()).ifPresent(this::begin);
                }
            }
        } catch (IndexUnavailableException e) {
            // The followers and the health check report the outage.
            LOG.debugf("Webhooks wait: %s", e.getMessage());
        } catch (RuntimeException e) {
            LOG.error("Webhook endpoints could not be shared out", e);
        }
    }

    private boolean isServedHere(String endpointId) {
        return working.keySet().stream().anyMatch(lease -> lease.endpointId().equals(endpointId));
    }

    private void begin(WebhookLease lease) {
        Thread thread = daemon(() -> serve(lease), "weir-webhook-" + lease.endpointId());
        working.put(lease, thread);
        thread.start();
    }

    private void serve(WebhookLease lease) {
        try {
            try {
                worker.work(lease, () -> stopping);
            } finally {
                lease.release();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException e) {
            LOG.warnf("Webhooks to %s are held up: %s", lease.endpointId(), e.getMessage());
            // Meanwhile an instance that is in better health can take the lease.
            LockSupport.parkNanos(PAUSE_AFTER_FAILURE.toNanos());
        } finally {
            working.remove(lease);
        }
    }

    private static Thread daemon(Runnable task, String name) {
        Thread thread = new Thread(task, name);
        thread.setDaemon(true);
        return thread;
    }
}

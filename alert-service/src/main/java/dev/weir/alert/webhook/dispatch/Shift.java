package dev.weir.alert.webhook.dispatch;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.weir.alert.log.Pause;
import dev.weir.alert.webhook.endpoint.Sealer;
import dev.weir.alert.webhook.net.Transport;
import dev.weir.alert.webhook.news.NewsSources;
import dev.weir.alert.webhook.outbox.Backoff;
import dev.weir.alert.webhook.outbox.Intake;
import dev.weir.alert.webhook.outbox.Letters;
import dev.weir.alert.webhook.outbox.Sender;
import dev.weir.alert.webhook.store.Lease;
import dev.weir.alert.webhook.store.LeasedOutbox;
import dev.weir.alert.webhook.store.WebhookStore;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jboss.logging.Logger;

/**
 * What an instance does while it holds the lease. The calling thread sends, and each sort of news has a thread that takes
 * it in, so that resolutions that wait for the ledger hold up no decision.
 */
@Singleton
final class Shift {
    /** How long requests in flight get to end when the lease does. */
    static final Duration GRACE = Duration.ofSeconds(3);

    static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(1);

    private static final Logger LOG = Logger.getLogger(Shift.class);
    private static final Duration IDLE_PAUSE = Duration.ofMillis(100);

    private final WebhookStore store;
    private final Lease lease;
    private final NewsSources sources;
    private final Transport.Factory transports;
    private final Sealer sealer;
    private final WebhookMetrics metrics;
    private final Clock clock;

    Shift(
            WebhookStore store,
            Lease lease,
            NewsSources sources,
            Transport.Factory transports,
            Sealer sealer,
            WebhookMetrics metrics,
            Clock clock) {
        this.store = store;
        this.lease = lease;
        this.sources = sources;
        this.transports = transports;
        this.sealer = sealer;
        this.metrics = metrics;
        this.clock = clock;
    }

    /** Anybody may end it through the flag. Once it returns, it writes no more. */
    void work(AtomicBoolean over) throws InterruptedException {
        // The last holder's final outcomes may be in Kafka and not yet in the ledger.
        store.catchUp();
        List<Thread> intakes = new ArrayList<>();
        try (Transport transport = transports.open()) {
            Sender sender = new Sender(
                    new LeasedOutbox(store, lease),
                    new Letters(sources::decision, sealer),
                    transport,
                    new Backoff(new Random()),
                    clock,
                    metrics::count);
            sources.readers().forEach((sort, readers) -> {
                Thread thread = Dispatcher.daemon(() -> takeIn(sort, sender.intake(readers), over), sort);
                intakes.add(thread);
                thread.start();
            });
            sender.run(over::get, GRACE);
        } finally {
            over.set(true);
            intakes.forEach(Uninterruptibles::joinUninterruptibly);
        }
    }

    private void takeIn(String sort, Intake intake, AtomicBoolean over) {
        try (intake) {
            while (!over.get()) {
                step(sort, intake);
            }
        } catch (RuntimeException outage) {
            LOG.warnf("Webhooks are held up: %s", outage.getMessage());
        } finally {
            over.set(true);
        }
    }

    private void step(String sort, Intake intake) {
        try {
            if (!intake.step()) {
                Pause.of(IDLE_PAUSE);
            }
        } catch (RuntimeException e) {
            LOG.warnf("Webhooks of %s are held up: %s", sort, e.getMessage());
            Pause.of(PAUSE_AFTER_FAILURE);
            // What it wrote before it failed must count as seen.
            store.catchUp();
        }
    }
}

package dev.weir.alert.review.labels;

import com.google.common.collect.Iterables;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.weir.alert.ledger.LedgerSpan;
import dev.weir.alert.review.EventLedger;
import dev.weir.alert.role.ConsolePart;
import dev.weir.alert.startup.Installation;
import dev.weir.alert.subject.Erasures;
import dev.weir.index.progress.JobProgress;
import dev.weir.kit.Blocking;
import dev.weir.kit.http.ProblemException;
import dev.weir.kit.publish.Publisher;
import dev.weir.ledger.Database;
import dev.weir.ledger.LedgerUnavailableException;
import dev.weir.ledger.events.EventWriter;
import dev.weir.ledger.events.Horizon;
import dev.weir.ledger.events.OwedLabels;
import dev.weir.ledger.index.Place;
import dev.weir.ledger.label.Outcomes;
import dev.weir.model.event.Placeholders;
import dev.weir.model.log.Input;
import dev.weir.model.log.Topic;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.ShutdownEvent;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Reception;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;

/** Writes the labels that the ledger owes to {@link Topic#LABELS}. After a failure some are written twice, which does no harm. */
@Singleton
public final class LabelWriter implements ConsolePart {
    private static final Logger LOG = Logger.getLogger(LabelWriter.class);
    private static final Duration PAUSE = Duration.ofMillis(500);
    private static final Duration JOB_PATIENCE = Duration.ofSeconds(3);
    private static final int BATCH = 250;
    private static final int BATCHES_PER_ROUND = 40;

    private final Database database;
    private final EventLedger ledger;
    private final Erasures erasures;
    private final Horizon horizon;
    private final Placeholders placeholders;
    private final Publisher publisher;
    private final JobProgress job;
    private final ScheduledExecutorService rounds =
            Executors.newSingleThreadScheduledExecutor(new ThreadFactoryBuilder()
                    .setNameFormat("weir-labels")
                    .setDaemon(true)
                    .build());
    private volatile long owed;

    @SuppressWarnings("FutureReturnValueIgnored") // A round reports its own failure.
    LabelWriter(
            Database database,
            EventLedger ledger,
            Erasures erasures,
            LedgerSpan span,
            Installation installation,
            Publisher publisher,
            JobProgress job,
            MeterRegistry metrics) {
        this.database = database;
        this.ledger = ledger;
        this.erasures = erasures;
        this.horizon = span.horizon();
        this.placeholders = installation.placeholders();
        this.publisher = publisher;
        this.job = job;
        Gauge.builder("weir.labels.owed", () -> owed)
                .description("Changes of labels that the ledger has yet to write to Kafka")
                .register(metrics);
        rounds.scheduleWithFixedDelay(this::round, PAUSE.toMillis(), PAUSE.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Returns once the next event's features see the labels that the ledger has for these events. */
    public void write(Collection<Place> events) {
        for (List<Place> some : Iterables.partition(events, BATCH)) {
            database.write(OwedLabels.LOCK, sql -> {
                List<Input.Labelled> labels = new OwedLabels(sql)
                        .take(some, horizon).stream()
                                .map(this::withoutPlaceholders)
                                .toList();
                return Blocking.await(publisher.publishAll(labels));
            });
        }
    }

    private void round() {
        try {
            owed = database.read(sql -> new OwedLabels(sql).count());
            for (int batch = 0; owed > 0 && batch < BATCHES_PER_ROUND && writeNewest(); batch++) {
                // Payments queue behind whatever the job has yet to read.
                if (!job.awaitHandled(publisher.logTimeMillis(), JOB_PATIENCE)) {
                    break;
                }
            }
            linkEarlierOutcomes();
        } catch (LedgerUnavailableException | ProblemException e) {
            LOG.debugf("Labels wait for a store that health reports on: %s", e.getMessage());
        } catch (RuntimeException e) {
            if (!rounds.isShutdown()) {
                LOG.warn("Labels could not be written", e);
            }
        }
    }

    /** Returns whether it found any. */
    private boolean writeNewest() {
        // A restored ledger may owe the labels of people who have been erased since.
        List<Place> events = erasures.readAfterAll(sql -> new OwedLabels(sql).newest(BATCH));
        write(events);
        return !events.isEmpty();
    }

    private void linkEarlierOutcomes() {
        if (ledger.isFilling()
                || database.read(sql -> new Outcomes(sql).unlinked(1).isEmpty())) {
            return;
        }
        boolean more = true;
        for (int batch = 0; more && batch < BATCHES_PER_ROUND; batch++) {
            ledger.awaitAllEvents();
            more = database.write(EventWriter.LOCK, sql -> EventWriter.linkEarlier(sql, horizon, BATCH));
        }
    }

    /** An earlier release's events may hold some. */
    private Input.Labelled withoutPlaceholders(Input.Labelled label) {
        return new Input.Labelled(label.event().without(placeholders.in(label.event())), label.time(), label.change());
    }

    void stop(@Observes(notifyObserver = Reception.IF_EXISTS) ShutdownEvent event) {
        rounds.shutdownNow();
    }
}

package dev.weir.alert.retention;

import com.google.common.collect.Comparators;
import com.google.common.collect.Lists;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.weir.alert.ledger.NamedValue;
import dev.weir.alert.log.TopicFacts;
import dev.weir.alert.reference.ReferenceLog;
import dev.weir.alert.reference.ReferenceRecords;
import dev.weir.alert.role.ConsolePart;
import dev.weir.alert.subject.Erasures;
import dev.weir.index.recent.RecentEvents;
import dev.weir.index.redis.RedisStore;
import dev.weir.kit.Blocking;
import dev.weir.kit.publish.Publisher;
import dev.weir.ledger.Database;
import dev.weir.ledger.LedgerUnavailableException;
import dev.weir.ledger.erasure.ErasureTables;
import dev.weir.model.log.Topic;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.ShutdownEvent;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Reception;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;

/**
 * Removes what is personal from the topics that do not expire, by tombstones. A record goes only when Kafka no longer has
 * any event that could have seen it. So no replay, rebuilt job or ledger that can still catch up ever misses one.
 *
 * <p>It keeps nothing between rounds, and several instances may sweep at once.
 */
@Singleton
final class Sweeper implements ConsolePart {
    private static final Logger LOG = Logger.getLogger(Sweeper.class);
    private static final Duration FIRST_ROUND = Duration.ofSeconds(10);
    private static final Duration FIRST_RETRY = Duration.ofMinutes(1);

    /** With the usual lag of a day, a round comes every six hours. */
    private static final int ROUNDS_PER_LAG = 4;

    private static final Duration SHORTEST_ROUND = Duration.ofSeconds(1);
    private static final int BATCH = 500;

    /** Kafka compacts only closed segments, and closes one only when another record comes. */
    private static final String NUDGE_KEY = "sweep";

    /** When the latest erasure whose bytes have been dropped was finished. */
    private static final NamedValue<Long> SCRUBBED = new NamedValue<>("scrubbed-up-to", Long.class);

    private final TopicFacts topics;
    private final Publisher publisher;
    private final ReferenceLog reference;
    private final StaleRecords stale;
    private final Erasures erasures;
    private final Database database;
    private final RecentEvents recent;
    private final RedisStore redis;

    private volatile long sweptNanos = System.nanoTime();

    private Duration pace = Topic.FORGETTING.dividedBy(ROUNDS_PER_LAG);

    /** It doubles with each failure, up to the pace, since a round that fails late has held the ledger up. */
    private Duration retry = FIRST_RETRY;

    private final ScheduledExecutorService rounds =
            Executors.newSingleThreadScheduledExecutor(new ThreadFactoryBuilder()
                    .setNameFormat("weir-sweeper")
                    .setDaemon(true)
                    .build());

    Sweeper(
            TopicFacts topics,
            Publisher publisher,
            ReferenceLog reference,
            StaleRecords stale,
            Erasures erasures,
            Database database,
            RecentEvents recent,
            RedisStore redis,
            MeterRegistry metrics) {
        this.topics = topics;
        this.publisher = publisher;
        this.reference = reference;
        this.stale = stale;
        this.erasures = erasures;
        this.database = database;
        this.recent = recent;
        this.redis = redis;
        Gauge.builder("weir.sweep.age", () -> (System.nanoTime() - sweptNanos) / 1e9)
                .description("Time since this instance last removed stale personal data, or since it started")
                .baseUnit("seconds")
                .register(metrics);
        schedule(FIRST_ROUND);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A round reports its own failure.
    private void schedule(Duration wait) {
        if (!rounds.isShutdown()) {
            rounds.schedule(this::round, wait.toMillis(), TimeUnit.MILLISECONDS);
        }
    }

    private void round() {
        try {
            Duration lag = topics.compactionLag();
            pace = Comparators.max(SHORTEST_ROUND, lag.dividedBy(ROUNDS_PER_LAG));
            sweep(lag);
            sweptNanos = System.nanoTime();
            retry = FIRST_RETRY;
            schedule(pace);
        } catch (RuntimeException e) {
            if (!rounds.isShutdown()) {
                LOG.warnf("Stale personal data stays until the next try: %s", e.getMessage());
            }
            Duration wait = Comparators.min(retry, pace);
            retry = wait.multipliedBy(2);
            schedule(wait);
        }
    }

    /** What undoes other records goes one compaction after them. */
    private void sweep(Duration lag) {
        topics.slowToForget()
                .forEach(fault -> LOG.warnf("Personal data stays too long: %s; run 'weir topics --create'", fault));
        long nowMillis = reference.catchUp().timeMillis();
        long cutoffMillis = topics.oldestMillis(List.of(Topic.EVENTS, Topic.DECISIONS), nowMillis);
        int swept = sweepReference(cutoffMillis, lag)
                + remove(Topic.LABELS, stale.labels(cutoffMillis, lag))
                + remove(Topic.CONTROL, stale.actions(cutoffMillis));
        // The input topics get ticks all the time.
        remove(Topic.CONTROL, List.of(NUDGE_KEY));
        // For an erasure that was finished by then, the ledger has just dropped the last row that told of the person.
        scrub(cutoffMillis - lag.toMillis());
        LOG.infof("Swept %d stale records off the topics", swept);
    }

    private int sweepReference(long cutoffMillis, Duration lag) {
        int swept = 0;
        for (int last = BATCH; last == BATCH; swept += last) {
            last = remove(
                    Topic.REFERENCE,
                    reference.read(sql -> new ReferenceRecords(sql).staleBefore(cutoffMillis, lag, BATCH)));
            reference.catchUp();
        }
        return swept;
    }

    private int remove(Topic topic, List<String> keys) {
        for (List<String> some : Lists.partition(keys, BATCH)) {
            some.stream()
                    .map(key -> publisher.append(topic, key, null))
                    .toList()
                    .forEach(Blocking::await);
        }
        return keys.size();
    }

    /** SQLite's file and Redis's append-only file keep what was deleted. Writing them anew is costly, so only an erasure does. */
    private void scrub(long beforeMillis) {
        erasures.readAfterAll(sql -> new ErasureTables(sql)
                        .lastFinishMillis(SCRUBBED.find(sql).orElse(0L), beforeMillis))
                .ifPresent(latestMillis -> {
                    // Otherwise the new file would hold the newest events.
                    recent.forgetUpTo(publisher.logTimeMillis());
                    redis.rewriteAppendOnlyFile();
                    if (!database.dropDeletedBytes()) {
                        throw new LedgerUnavailableException("a reader keeps SQLite's write-ahead log in use");
                    }
                    database.write(SCRUBBED.name(), sql -> {
                        SCRUBBED.store(sql, latestMillis);
                        return true;
                    });
                });
    }

    void stop(@Observes(notifyObserver = Reception.IF_EXISTS) ShutdownEvent event) {
        rounds.shutdownNow();
    }
}

package dev.weir.ingest.event;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.weir.index.recent.StoredDecision;
import dev.weir.kit.batch.EventLoops;
import dev.weir.kit.http.ProblemException;
import dev.weir.kit.publish.KafkaClients;
import dev.weir.ledger.Database;
import dev.weir.ledger.LedgerUnavailableException;
import dev.weir.ledger.events.DecisionsProjection;
import dev.weir.ledger.events.EventQueries;
import dev.weir.ledger.events.EventRow;
import dev.weir.ledger.events.Horizon;
import dev.weir.ledger.follow.Offsets;
import dev.weir.model.event.EventKey;
import dev.weir.model.log.Topic;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.Startup;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Reception;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * Looks ids up in the ledger, on one thread, so that a slow database takes nothing from new payments. The calls that
 * have gathered first wait together until the ledger has every decision that Kafka has.
 */
@Startup
@ApplicationScoped
class LedgerReader {
    private static final int MAX_WAITING = 5_000;
    private static final Duration PATIENCE = Duration.ofSeconds(3);
    private static final long IDLE_MILLIS = 1_000;
    private static final long CATCH_UP_STEP_MILLIS = 20;

    /** Whatever the ledger still holds is an answer. */
    private static final Duration WHOLE_SPAN = Duration.ofDays(50 * 365);

    private final Database database;
    private final Horizon horizon;
    private final BlockingQueue<Question> questions = new ArrayBlockingQueue<>(MAX_WAITING);
    private volatile boolean sawDecisions;
    private volatile @Nullable String problem;
    private volatile boolean stopping;

    private record Question(EventKey key, CompletableFuture<LedgerEntry> answer) {
        boolean isOpen() {
            return !answer.isDone();
        }
    }

    LedgerReader(Database database, KafkaClients kafka, Clock clock) {
        this.database = database;
        this.horizon = new Horizon(clock, WHOLE_SPAN);
        kafka.poll("decision-ends", this::run);
    }

    CompletableFuture<LedgerEntry> find(EventKey key) {
        CompletableFuture<LedgerEntry> answer = new CompletableFuture<>();
        if (!questions.offer(new Question(key, answer))) {
            answer.completeExceptionally(
                    ProblemException.tooMany("overloaded", "too many calls are waiting for the ledger"));
        }
        return answer.orTimeout(PATIENCE.toMillis(), MILLISECONDS)
                .handleAsync(
                        (found, failure) -> {
                            if (failure == null) {
                                return found;
                            }
                            throw failure instanceof TimeoutException
                                    ? new LedgerUnavailableException("the ledger is slow, or behind the decisions")
                                    : (RuntimeException) failure;
                        },
                        EventLoops.current());
    }

    /** Whether Kafka has been seen to hold a decision. */
    boolean sawDecisions() {
        return sawDecisions;
    }

    /** Why the latest round failed. There is one each second, even while no call waits. */
    Optional<String> problem() {
        return Optional.ofNullable(problem);
    }

    private void run(Consumer<String, byte[]> log) {
        try {
            while (!stopping) {
                List<Question> batch = new ArrayList<>();
                Question first = questions.poll(IDLE_MILLIS, MILLISECONDS);
                if (first != null) {
                    batch.add(first);
                    questions.drainTo(batch);
                }
                answerOrFail(batch, log);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void answerOrFail(List<Question> batch, Consumer<String, byte[]> log) throws InterruptedException {
        try {
            answer(batch, ends(log));
            problem = null;
        } catch (RuntimeException e) {
            RuntimeException failure = e instanceof KafkaException
                    ? ProblemException.unavailable("kafka_unavailable", "Kafka did not say where the decisions end")
                    : e;
            problem = String.valueOf(failure.getMessage());
            batch.forEach(question -> question.answer().completeExceptionally(failure));
        }
    }

    private Map<TopicPartition, Long> ends(Consumer<String, byte[]> log) {
        List<TopicPartition> partitions = log.partitionsFor(Topic.DECISIONS.topicName(), PATIENCE).stream()
                .map(info -> new TopicPartition(info.topic(), info.partition()))
                .toList();
        // The client warns of each end that it learns for a partition that is not its own.
        log.assign(partitions);
        Map<TopicPartition, Long> ends = log.endOffsets(partitions, PATIENCE);
        sawDecisions = ends.values().stream().anyMatch(end -> end > 0);
        return ends;
    }

    private void answer(List<Question> batch, Map<TopicPartition, Long> ends) throws InterruptedException {
        while (!database.read(LedgerReader::offsets).hasReached(ends)
                && batch.stream().anyMatch(Question::isOpen)) {
            Thread.sleep(CATCH_UP_STEP_MILLIS);
        }
        for (Question question : batch) {
            if (question.isOpen()) {
                database.read(sql -> settle(question, sql));
            }
        }
    }

    private boolean settle(Question question, Handle sql) {
        try (EventQueries events = new EventQueries(sql, horizon)) {
            EventRow row = events.find(question.key()).orElse(null);
            if (row == null) {
                return offsets(sql).isFilling()
                        ? question.answer()
                                .completeExceptionally(
                                        new LedgerUnavailableException("the ledger is still being filled from Kafka"))
                        : question.answer().complete(LedgerEntry.NOTHING);
            }
            StoredDecision latest = row.isImported()
                    ? null
                    : new StoredDecision(
                            row.key(),
                            row.contentHash(),
                            events.open(List.of(row)).next().json());
            return question.answer().complete(new LedgerEntry(latest, row.isImported()));
        }
    }

    private static Offsets offsets(Handle sql) {
        return Offsets.load(sql, DecisionsProjection.NAME);
    }

    void stop(@Observes(notifyObserver = Reception.IF_EXISTS) ShutdownEvent event) {
        stopping = true;
    }
}

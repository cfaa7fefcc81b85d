package dev.weir.ingest.answer;

import static java.util.concurrent.CompletableFuture.allOf;
import static java.util.concurrent.CompletableFuture.anyOf;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.weir.index.recent.DeciderSubscription;
import dev.weir.index.recent.RecentEvents.Lookup;
import dev.weir.index.recent.RecentEvents.Pending;
import dev.weir.index.recent.StoredDecision;
import dev.weir.ingest.ledger.Awaited;
import dev.weir.ingest.ledger.LedgerEntry;
import dev.weir.kit.http.ProblemException;
import dev.weir.model.event.EventKey;
import dev.weir.model.log.Conflict;
import dev.weir.model.log.IdReport;
import dev.weir.model.log.Input;
import dev.weir.model.log.Input.EventPosted;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Brings a caller and the job's word on an event together. Redis knows the newest events, the ledger those that are
 * decided, and the job every id of history, so a miss in one leads to the next. A call listens before it looks, so that
 * no decision falls between the two, and looks again when its time is up, so that a lost announcement costs only time.
 * A new payment takes one look-up and one write, and never needs the ledger.
 */
public final class Answers implements DeciderSubscription.Listener {
    /** However short its wait, a retry gives the ledger this long before it is answered as pending. */
    public static final Duration LEDGER_GRACE = Duration.ofMillis(500);

    static final Duration LEDGER_RETRY = Duration.ofMillis(200);
    static final Duration JOB_PATIENCE = Duration.ofSeconds(3);

    private final EventBackend backend;
    private final Waiters waiters;

    public Answers(EventBackend backend, Waiters waiters) {
        this.backend = backend;
        this.waiters = waiters;
    }

    /** To a caller who is not patient, only an earlier copy's decision is an answer. */
    public CompletableFuture<Answer> post(EventPosted event, CompletableFuture<?> timeUp, boolean patient) {
        Waiter waiter = new Waiter(event.event().key(), event.contentHash(), timeUp);
        return answer(waiter, known -> {
            Pending earlier = known.pending();
            if (earlier != null) {
                return awaitRetried(waiter, earlier);
            }
            return backend.publish(event)
                    .thenCompose(timeMillis -> awaitWritten(waiter, Pending.of(event, timeMillis)))
                    .thenApply(answer -> patient || waiter.firstMillis().isDone() ? answer : withoutVerdict(answer));
        });
    }

    public CompletableFuture<Answer> get(EventKey key, CompletableFuture<?> timeUp) {
        Waiter waiter = new Waiter(key, null, timeUp);
        return answer(waiter, known -> {
            Pending pending = known.pending();
            return pending == null ? find(waiter) : awaitPending(waiter, pending, () -> find(waiter));
        });
    }

    private CompletableFuture<Answer> answer(Waiter waiter, Function<Lookup, CompletableFuture<Answer>> undecided) {
        waiters.add(waiter);
        return backend.lookUp(waiter.key())
                .thenCompose(known -> decidedOr(waiter, known, () -> undecided.apply(known)))
                .whenComplete((answer, failure) -> waiters.remove(waiter));
    }

    /** The event is in the log. It is new, unless the job says otherwise. */
    private CompletableFuture<Answer> awaitWritten(Waiter waiter, Pending own) {
        CompletableFuture<?> end = backend.hearsTheJob() ? waiter.timeUp() : completedFuture(true);
        return wordOr(waiter, anyOf(waiter.firstMillis(), end), () -> {
            if (waiter.firstMillis().isDone()) {
                return awaitRetried(
                        waiter,
                        new Pending(own.contentHash(), waiter.firstMillis().join(), null));
            }
            return backend.markPending(waiter.key(), own).thenCompose(known -> {
                // Another call with this id may have been written first. Within one millisecond, only the job can tell.
                Pending first = known.pending();
                return first != null && first.timeMillis() < own.timeMillis()
                        ? awaitRetried(waiter, first)
                        : decidedOr(
                                waiter,
                                known,
                                () -> completedFuture(waiter.word().getNow(waiter.answerTo(own))));
            });
        });
    }

    private CompletableFuture<Answer> awaitRetried(Waiter waiter, Pending first) {
        return awaitPending(waiter, first, () -> completedFuture(waiter.answerTo(first)));
    }

    /**
     * What seems pending may be the retry of an event that Redis has forgotten, which the ledger then has. An event with
     * other content than either call's says nothing, since history may have freed its id.
     */
    private CompletableFuture<Answer> awaitPending(
            Waiter waiter, Pending pending, Supplier<CompletableFuture<Answer>> forgotten) {
        CompletableFuture<?> looked = recorded(waiter)
                .exceptionally(failure -> LedgerEntry.NOTHING)
                .thenAccept(found -> {
                    StoredDecision latest = found.latest();
                    if (latest != null
                            && (latest.mayHaveContent(pending.contentHash())
                                    || latest.contentHash().equals(waiter.token()))) {
                        waiter.decided(latest);
                    }
                });
        return wordOr(
                waiter,
                allOf(waiter.timeUp(), anyOf(looked, backend.after(LEDGER_GRACE))),
                () -> backend.lookUp(waiter.key())
                        .thenCompose(known -> decidedOr(
                                waiter,
                                known,
                                known.pending() == null
                                        ? forgotten
                                        : () -> completedFuture(waiter.answerTo(pending)))));
    }

    /** For an id of which Redis knows nothing. One that the ledger lacks too may be pending, which only the job knows. */
    private CompletableFuture<Answer> find(Waiter waiter) {
        return recordedOr(
                waiter,
                () -> wordOr(waiter, anyOf(waiter.firstMillis(), askTheJob(waiter)), () -> awaitReported(waiter)));
    }

    /** Completes when the job has had its time to answer. */
    private CompletableFuture<?> askTheJob(Waiter waiter) {
        return backend.requireJobCurrent()
                .thenCompose(current -> backend.publish(new Input.IdAsked(waiter.key(), waiter.token())))
                .thenCompose(written -> backend.after(JOB_PATIENCE));
    }

    private CompletableFuture<Answer> awaitReported(Waiter waiter) {
        if (!waiter.firstMillis().isDone()) {
            throw ProblemException.unavailable("job_behind", "the job has not said yet whether there is such an event");
        }
        Answer pending = new Answer.Pending(waiter.key(), waiter.firstMillis().join());
        return wordOr(waiter, waiter.timeUp(), () -> recordedOr(waiter, () -> completedFuture(pending)));
    }

    /** The ledger comes before an announcement, which may be the second copy of an earlier revision. */
    private CompletableFuture<Answer> recordedOr(Waiter waiter, Supplier<CompletableFuture<Answer>> otherwise) {
        return recorded(waiter).thenCompose(found -> {
            if (found.latest() != null) {
                return completedFuture(waiter.answerTo(found.latest()));
            }
            if (found.imported() != null) {
                return completedFuture(new Answer.Taken(waiter.key()));
            }
            return waiter.word().isDone() ? waiter.word() : otherwise.get();
        });
    }

    /** Tries for as long as the call waits. */
    private CompletableFuture<LedgerEntry> recorded(Waiter waiter) {
        return backend.recorded(waiter.key(), Awaited.DECISIONS).exceptionallyCompose(failure -> {
            if (waiter.word().isDone()) {
                return completedFuture(LedgerEntry.NOTHING);
            }
            return waiter.timeUp().isDone()
                    ? failedFuture(failure)
                    : backend.after(LEDGER_RETRY).thenCompose(paused -> recorded(waiter));
        });
    }

    private static CompletableFuture<Answer> decidedOr(
            Waiter waiter, Lookup known, Supplier<CompletableFuture<Answer>> otherwise) {
        return known.latest() == null ? otherwise.get() : completedFuture(waiter.answerTo(known.latest()));
    }

    private static CompletableFuture<Answer> wordOr(
            Waiter waiter, CompletableFuture<?> end, Supplier<CompletableFuture<Answer>> otherwise) {
        return anyOf(waiter.word(), end).thenCompose(first -> waiter.word().isDone() ? waiter.word() : otherwise.get());
    }

    private static Answer withoutVerdict(Answer answer) {
        return answer instanceof Answer.Decided decided
                ? new Answer.Pending(
                        decided.decision().key(),
                        decided.decision().head().time().toEpochMilli())
                : answer;
    }

    @Override
    public void decided(StoredDecision decision) {
        waiters.of(decision.key()).forEach(waiter -> waiter.decided(decision));
    }

    @Override
    public void conflict(Conflict conflict) {
        waiters.of(conflict.key()).forEach(waiter -> waiter.turnedAway(conflict.contentHash()));
    }

    @Override
    public void reported(IdReport report) {
        waiters.of(report.key()).forEach(waiter -> waiter.reported(report));
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // A look-up never fails.
    public void subscribed() {
        for (Waiter waiter : waiters.all()) {
            backend.lookUp(waiter.key()).thenAccept(known -> waiter.decided(known.latest()));
        }
    }
}

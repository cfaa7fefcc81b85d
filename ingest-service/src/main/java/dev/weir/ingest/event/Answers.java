package dev.weir.ingest.event;

import static java.util.concurrent.CompletableFuture.anyOf;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.weir.index.decision.DecisionIndex.Lookup;
import dev.weir.index.decision.DecisionIndex.Pending;
import dev.weir.index.decision.OutcomeSubscription;
import dev.weir.index.decision.StoredDecision;
import dev.weir.kit.http.ProblemException;
import dev.weir.model.event.EventKey;
import dev.weir.model.log.Conflict;
import dev.weir.model.log.Input.EventPosted;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Brings a caller and the job's word on an event together. A call listens before it looks, so that no decision falls
 * between the two, and looks again when its time is up, so that a lost announcement costs only time. A payment that is
 * decided in time takes one look-up and one write.
 */
final class Answers implements OutcomeSubscription.Listener {
    private final EventBackend backend;
    private final Waiters waiters;

    Answers(EventBackend backend, Waiters waiters) {
        this.backend = backend;
        this.waiters = waiters;
    }

    /** If the time is up from the start, only an earlier copy's decision is an answer. */
    CompletableFuture<Answer> post(EventPosted event, CompletableFuture<?> timeUp) {
        Waiter waiter = new Waiter(event.event().key(), event.contentHash());
        boolean patient = !timeUp.isDone();
        return answer(waiter, known -> {
            Pending earlier = known.pending();
            if (earlier == null) {
                return backend.publish(event).thenCompose(timeMillis -> {
                    Pending own = new Pending(event.contentHash(), timeMillis);
                    return patient
                            ? wordOr(waiter, timeUp, () -> leavePending(waiter, own, true))
                            : leavePending(waiter, own, false);
                });
            }
            return awaitPending(
                    waiter,
                    timeUp,
                    earlier.contentHash().equals(event.contentHash())
                            ? new Answer.Pending(waiter.key(), earlier.timeMillis())
                            : new Answer.Taken(waiter.key()));
        });
    }

    CompletableFuture<Answer> get(EventKey key, CompletableFuture<?> timeUp) {
        Waiter waiter = new Waiter(key, null);
        return answer(waiter, known -> {
            Pending pending = known.pending();
            // An event that lost its marker with Redis, or whose write timed out, shows only once it is decided.
            return pending == null
                    ? backend.requireJobCurrent().thenApply(current -> new Answer.Unknown())
                    : awaitPending(waiter, timeUp, new Answer.Pending(key, pending.timeMillis()));
        });
    }

    private CompletableFuture<Answer> answer(Waiter waiter, Function<Lookup, CompletableFuture<Answer>> undecided) {
        waiters.add(waiter);
        return completedFuture(waiter.key())
                .thenCompose(this::lookUp)
                .thenCompose(known -> waiter.wordIn(known)
                        .map(CompletableFuture::completedFuture)
                        .orElseGet(() -> undecided.apply(known)))
                .whenComplete((answer, failure) -> waiters.remove(waiter));
    }

    private CompletableFuture<Answer> awaitPending(Waiter waiter, CompletableFuture<?> timeUp, Answer otherwise) {
        if (timeUp.isDone()) {
            return completedFuture(otherwise);
        }
        return wordOr(
                waiter,
                timeUp,
                () -> lookUp(waiter.key())
                        .thenApply(known -> waiter.wordIn(known).orElse(otherwise)));
    }

    private static CompletableFuture<Answer> wordOr(
            Waiter waiter, CompletableFuture<?> timeUp, Supplier<CompletableFuture<Answer>> otherwise) {
        return anyOf(waiter.word(), timeUp)
                .thenCompose(first -> waiter.word().isDone() ? waiter.word() : otherwise.get());
    }

    /** Without the marker, the caller's next GET could be a 404, so a failure to write it fails the call. */
    private CompletableFuture<Answer> leavePending(Waiter waiter, Pending own, boolean patient) {
        return backend.markPending(waiter.key(), own)
                .thenCompose(marked -> lookUp(waiter.key()))
                .thenApply(known -> {
                    Optional<Answer> word = waiter.wordIn(known);
                    return word.filter(answer -> patient || answer instanceof Answer.Taken)
                            .orElseGet(() -> againstMarker(waiter.key(), own, known));
                });
    }

    /** Another call with this id may have been written first. Within one millisecond, only the job can tell. */
    private static Answer againstMarker(EventKey key, Pending own, Lookup known) {
        Pending first = known.pending();
        if (first == null || first.timeMillis() >= own.timeMillis()) {
            return new Answer.Pending(key, own.timeMillis());
        }
        return first.contentHash().equals(own.contentHash())
                ? new Answer.Pending(key, first.timeMillis())
                : new Answer.Taken(key);
    }

    private CompletableFuture<Lookup> lookUp(EventKey key) {
        return backend.lookUp(key).thenApply(known -> {
            if (!known.caughtUp()) {
                throw ProblemException.unavailable("index_rebuilding", "Redis is catching up with Kafka");
            }
            return known;
        });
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
    @SuppressWarnings("FutureReturnValueIgnored") // Each call looks once more when its time is up.
    public void subscribed() {
        for (Waiter waiter : waiters.all()) {
            lookUp(waiter.key()).thenAccept(known -> waiter.wordIn(known).ifPresent(waiter.word()::complete));
        }
    }
}

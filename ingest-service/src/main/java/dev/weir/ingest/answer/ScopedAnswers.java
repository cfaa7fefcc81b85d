package dev.weir.ingest.answer;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.weir.index.recent.RecentEvents.Lookup;
import dev.weir.index.recent.StoredDecision;
import dev.weir.ingest.ledger.Awaited;
import dev.weir.kit.http.ProblemException;
import dev.weir.ledger.events.Imported;
import dev.weir.model.event.Event;
import dev.weir.model.merchant.MerchantScope;
import dev.weir.model.merchant.MerchantView;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * An {@link Answer} as a caller with a limited scope gets it. Ids are unique over all merchants, so such a caller can learn
 * that an id is taken, but nothing more of another's event.
 */
public record ScopedAnswers(EventBackend backend, MerchantScope scope) {
    /** To a post, whose own event is in the scope. */
    public Answer toPost(Answer answer) {
        return answer instanceof Answer.Decided decided
                ? shown(decided.decision())
                        .orElseGet(() -> new Answer.Taken(decided.decision().key()))
                : answer;
    }

    /** To a question, for which another's event is not there. */
    public CompletableFuture<Answer> toGet(Answer answer) {
        if (answer instanceof Answer.Decided decided) {
            return completedFuture(shownOrUnknown(decided.decision()));
        }
        if (answer instanceof Answer.Taken taken) {
            return backend.recorded(taken.key(), Awaited.IMPORTS).thenApply(entry -> {
                Imported past = entry.imported();
                return past != null && covers(past.event()) ? answer : new Answer.Unknown();
            });
        }
        if (answer instanceof Answer.Pending pending) {
            return backend.lookUp(pending.key()).thenApply(known -> whilePending(answer, known));
        }
        return completedFuture(answer);
    }

    /** Until the decision, only Redis may know whose the event is, and only of a payment. */
    private Answer whilePending(Answer answer, Lookup known) {
        if (known.latest() != null) {
            return shownOrUnknown(known.latest());
        }
        Event event = known.pending() == null ? null : known.pending().event();
        if (event == null) {
            throw ProblemException.unavailable("job_behind", "the job has not said yet whether there is such an event");
        }
        return covers(event) ? answer : new Answer.Unknown();
    }

    private Answer shownOrUnknown(StoredDecision decision) {
        return shown(decision).orElseGet(Answer.Unknown::new);
    }

    private Optional<Answer> shown(StoredDecision decision) {
        if (!covers(decision.head().event())) {
            return Optional.empty();
        }
        byte[] seen = MerchantView.of(decision.json(), scope);
        return Optional.of(new Answer.Decided(new StoredDecision(decision.key(), decision.contentHash(), seen)));
    }

    private boolean covers(Event event) {
        return scope.covers(event.merchantId());
    }
}

package dev.weir.ingest.outcome;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.weir.index.recent.RecentEvents.Lookup;
import dev.weir.index.recent.RecentEvents.Pending;
import dev.weir.index.recent.StoredDecision;
import dev.weir.ingest.answer.Answer;
import dev.weir.ingest.answer.Answers;
import dev.weir.ingest.answer.EventBackend;
import dev.weir.ingest.ledger.Awaited;
import dev.weir.ingest.ledger.LedgerEntry;
import dev.weir.kit.auth.Caller;
import dev.weir.kit.http.ProblemException;
import dev.weir.ledger.events.Imported;
import dev.weir.model.event.Event;
import dev.weir.model.event.EventKey;
import dev.weir.model.event.Placeholders;
import dev.weir.model.log.Input.EventPosted;
import dev.weir.model.merchant.MerchantScope;
import dev.weir.model.outcome.PaymentFound;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;

/**
 * Finds the payment that an outcome names, before the outcome is logged: in Redis, else in the ledger, else by the job's
 * word. That there is none is said only once all three agree. If one of them cannot tell, the search fails with a 503.
 */
@Startup
@Singleton
public final class Payments {
    /** For a payment that the job has taken, or a ledger that is away. */
    static final Duration PATIENCE = Duration.ofSeconds(2);

    private final EventBackend backend;
    private final Answers answers;
    private final Placeholders placeholders;
    private final Counter unknown;

    public Payments(EventBackend backend, Answers answers, Placeholders placeholders, MeterRegistry metrics) {
        this.backend = backend;
        this.answers = answers;
        this.placeholders = placeholders;
        this.unknown = Counter.builder("weir.ingest.unknown.payments")
                .description("Searches for an outcome's payment that found none")
                .register(metrics);
    }

    public static EventKey keyOfPayment(Event outcome) {
        return new EventKey(Event.TRANSACTION, requireNonNull(outcome.transactionId()));
    }

    /** Throws a 403 for an outcome that would lie outside the caller's scope. It need not name its payment's merchant. */
    public CompletableFuture<EventPosted> link(EventPosted outcome, Caller caller) {
        Event event = outcome.event();
        if (caller.scope().limited() && event.merchantId() == null) {
            return find(keyOfPayment(event)).thenCompose(found -> {
                requireScope(event, found, caller);
                return link(outcome, caller.scope());
            });
        }
        caller.requireScope(event.merchantId());
        return link(outcome, caller.scope());
    }

    /** The refusal is the same for another merchant's payment as for none. */
    public static void requireScope(Event event, PaymentFound found, Caller caller) {
        Event payment = found.payment();
        caller.requireScope(event.merchantId() != null || payment == null ? event.merchantId() : payment.merchantId());
    }

    /** What was found, if the outcome may be linked to it. Nothing of any other payment reaches the log or the caller. */
    public PaymentFound openTo(Event outcome, PaymentFound found, MerchantScope scope) {
        return found.within(scope).forOutcome(outcome, placeholders);
    }

    /** An outcome whose id Redis knows is left as it is, since the job will not admit it again. */
    private CompletableFuture<EventPosted> link(EventPosted outcome, MerchantScope scope) {
        EventKey key = keyOfPayment(outcome.event());
        // Both are asked before either is awaited, so that they share one round trip.
        CompletableFuture<Lookup> own = backend.lookUp(outcome.event().key());
        CompletableFuture<Lookup> payment = backend.lookUp(key);
        return own.thenCompose(earlier -> earlier.contentHash() != null
                ? completedFuture(outcome)
                : payment.thenCompose(
                                known -> find(key, known).thenCompose(found -> unlessRetried(outcome, known, found)))
                        .thenApply(found -> outcome.with(openTo(outcome.event(), found, scope))));
    }

    /**
     * A retry may outlive its first copy in the log, and a rebuild would then give its label anew. If Redis has the
     * payment, it would have that copy too.
     */
    private CompletableFuture<PaymentFound> unlessRetried(EventPosted outcome, Lookup payment, PaymentFound found) {
        if (payment.latest() != null || found.payment() == null || payment.pending() != null) {
            return completedFuture(found);
        }
        return backend.recorded(outcome.event().key(), Awaited.NOTHING)
                .exceptionally(failure -> LedgerEntry.NOTHING)
                .thenApply(own -> own.latest() != null && own.latest().mayHaveContent(outcome.contentHash())
                        ? PaymentFound.NOTHING
                        : found);
    }

    public CompletableFuture<PaymentFound> find(EventKey key) {
        return backend.lookUp(key).thenCompose(known -> find(key, known));
    }

    private CompletableFuture<PaymentFound> find(EventKey key, Lookup known) {
        if (known.latest() != null) {
            return completedFuture(in(known.latest()));
        }
        if (known.pending() != null && known.pending().event() != null) {
            return pending(key, known.pending());
        }
        return answers.get(key, backend.after(PATIENCE)).thenCompose(answer -> {
            if (answer instanceof Answer.Decided decided) {
                return completedFuture(in(decided.decision()));
            }
            if (answer instanceof Answer.Pending) {
                throw undecided();
            }
            return imported(key);
        });
    }

    /** What seems pending may repeat an id that Redis has forgotten, and the ledger then has the payment that counts. */
    private CompletableFuture<PaymentFound> pending(EventKey key, Pending pending) {
        return backend.recorded(key, Awaited.NOTHING)
                .exceptionally(failure -> LedgerEntry.NOTHING)
                .applyToEither(backend.after(Answers.LEDGER_GRACE).thenApply(over -> LedgerEntry.NOTHING), entry -> {
                    if (entry.isEmpty()) {
                        return new PaymentFound(pending.event(), Instant.ofEpochMilli(pending.timeMillis()));
                    }
                    // Only the job knows whether history has freed the id for other content.
                    if (entry.latest() == null || !entry.latest().contentHash().equals(pending.contentHash())) {
                        throw undecided();
                    }
                    return in(entry);
                });
    }

    /** The job does not remember an import that is older than history, so its word leaves this open. */
    private CompletableFuture<PaymentFound> imported(EventKey key) {
        return backend.recorded(key, Awaited.NOTHING)
                .thenCompose(entry -> entry.isEmpty() ? backend.recorded(key, Awaited.IMPORTS) : completedFuture(entry))
                .thenApply(entry -> {
                    if (entry.isEmpty()) {
                        unknown.increment();
                    }
                    return in(entry);
                });
    }

    public static PaymentFound in(LedgerEntry entry) {
        Imported past = entry.imported();
        if (past != null) {
            return new PaymentFound(past.event(), past.time());
        }
        return entry.latest() == null ? PaymentFound.NOTHING : in(entry.latest());
    }

    private static PaymentFound in(StoredDecision decision) {
        StoredDecision.Head head = decision.head();
        return new PaymentFound(head.event(), head.time());
    }

    private static ProblemException undecided() {
        return ProblemException.unavailable("job_behind", "the payment cannot be read until the job has decided it");
    }
}

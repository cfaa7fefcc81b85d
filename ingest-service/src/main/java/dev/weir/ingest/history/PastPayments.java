package dev.weir.ingest.history;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.weir.ingest.answer.EventBackend;
import dev.weir.ingest.http.Batches;
import dev.weir.ingest.ledger.Awaited;
import dev.weir.ingest.outcome.Payments;
import dev.weir.kit.auth.Caller;
import dev.weir.model.event.Event;
import dev.weir.model.event.EventKey;
import dev.weir.model.log.Input.PastEventImported;
import dev.weir.model.outcome.PaymentFound;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Links the outcomes of an import to their payments. The first event with an id counts, so the ledger is asked first. */
@Singleton
final class PastPayments {
    private final EventBackend backend;
    private final Payments payments;

    /** An approval often falls into the batch after its payment's, and would wait for the ledger to have that. */
    private volatile List<PastEventImported> previous = List.of();

    /** @param concernsDecisions whether an outcome may belong to a payment that was decided, and so shows in its GET */
    record Linked(List<PastEventImported> batch, boolean concernsDecisions) {
        int unlinked() {
            return (int) batch.stream()
                    .filter(past -> PaymentFound.NOTHING.equals(past.found()))
                    .count();
        }
    }

    private record Found(PaymentFound payment, boolean mayBeDecided) {}

    PastPayments(EventBackend backend, Payments payments) {
        this.backend = backend;
        this.payments = payments;
    }

    CompletableFuture<Linked> link(List<PastEventImported> batch, Caller caller) {
        Map<EventKey, PaymentFound> atHand = new HashMap<>();
        for (List<PastEventImported> some : List.of(previous, batch)) {
            some.forEach(past -> atHand.putIfAbsent(past.event().key(), new PaymentFound(past.event(), past.time())));
        }
        return Batches.askEach(
                        batch.stream()
                                .map(PastEventImported::event)
                                .filter(Event::isOutcome)
                                .map(Payments::keyOfPayment),
                        key -> find(key, atHand))
                .thenApply(found -> new Linked(
                        batch.stream().map(past -> linked(past, found, caller)).toList(),
                        found.values().stream().anyMatch(Found::mayBeDecided)));
    }

    /** Call it once Kafka has the batch. */
    void written(List<PastEventImported> batch) {
        previous = batch;
    }

    private CompletableFuture<Found> find(EventKey key, Map<EventKey, PaymentFound> atHand) {
        return backend.recorded(key, Awaited.NOTHING).thenCompose(entry -> {
            if (!entry.isEmpty()) {
                return completedFuture(new Found(Payments.in(entry), entry.latest() != null));
            }
            PaymentFound imported = atHand.get(key);
            return imported != null
                    ? completedFuture(new Found(imported, false))
                    : payments.find(key).thenApply(found -> new Found(found, found.payment() != null));
        });
    }

    private PastEventImported linked(PastEventImported past, Map<EventKey, Found> found, Caller caller) {
        if (!past.event().isOutcome()) {
            return past;
        }
        Found one = requireNonNull(found.get(Payments.keyOfPayment(past.event())));
        Payments.requireScope(past.event(), one.payment(), caller);
        return new PastEventImported(
                past.event(), past.time(), payments.openTo(past.event(), one.payment(), caller.scope()), past.label());
    }
}

package dev.weir.ingest.outcome;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.weir.ingest.answer.Answer;
import dev.weir.ingest.answer.Answers;
import dev.weir.ingest.answer.EventBackend;
import dev.weir.ingest.http.Batches;
import dev.weir.ingest.ledger.Awaited;
import dev.weir.model.event.EventKey;
import dev.weir.model.log.Input.EventPosted;
import dev.weir.model.merchant.MerchantScope;
import dev.weir.model.outcome.PaymentFound;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/**
 * Takes many outcomes at once. A processor's export repeats its disputes for months, so an id counts as taken for as
 * long as the ledger has it. An outcome whose payment is unknown is not written, so that it can be sent again.
 */
@Singleton
final class BulkOutcomes {
    static final Duration PATIENCE = Duration.ofSeconds(10);

    /** It equals no content hash, as a live event is never the retry of an imported one. */
    private static final String IMPORTED = "imported";

    private final EventBackend backend;
    private final Answers answers;
    private final Payments payments;

    @Schema(name = "ReceiptStatus")
    public enum Status {
        LINKED,
        PENDING,
        UNKNOWN_PAYMENT,
        RETRY,
        CONFLICT;

        @JsonValue
        public String jsonName() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    record Receipt(String type, String id, Status status) {}

    BulkOutcomes(EventBackend backend, Answers answers, Payments payments) {
        this.backend = backend;
        this.answers = answers;
        this.payments = payments;
    }

    /** The receipts are in the outcomes' order. Nothing is written until every look-up has succeeded. */
    CompletableFuture<List<Receipt>> take(List<EventPosted> outcomes, MerchantScope scope) {
        return Batches.askEach(outcomes.stream().map(one -> one.event().key()), this::contentUnder)
                .thenCompose(earlier -> {
                    Map<EventKey, String> taken = new HashMap<>();
                    earlier.forEach((key, content) -> content.ifPresent(hash -> taken.put(key, hash)));
                    return Batches.askEach(
                                    outcomes.stream()
                                            .map(EventPosted::event)
                                            .filter(outcome -> scope.limited() || !taken.containsKey(outcome.key()))
                                            .map(Payments::keyOfPayment),
                                    payments::find)
                            .thenCompose(found -> write(outcomes, taken, found, scope));
                });
    }

    private CompletableFuture<Optional<String>> contentUnder(EventKey key) {
        return backend.lookUp(key).thenCompose(known -> {
            if (known.contentHash() != null) {
                return completedFuture(Optional.of(known.contentHash()));
            }
            return backend.recorded(key, Awaited.DECISIONS).thenApply(entry -> {
                if (entry.latest() != null) {
                    return Optional.of(entry.latest().contentHash());
                }
                return entry.isEmpty() ? Optional.empty() : Optional.of(IMPORTED);
            });
        });
    }

    /** Records of one write have no order across partitions, so each outcome waits for its payment's previous one. */
    private CompletableFuture<List<Receipt>> write(
            List<EventPosted> outcomes,
            Map<EventKey, String> taken,
            Map<EventKey, PaymentFound> found,
            MerchantScope scope) {
        CompletableFuture<?> timeUp = backend.after(PATIENCE);
        Map<EventKey, CompletableFuture<?>> previous = new HashMap<>();
        List<CompletableFuture<Receipt>> receipts = new ArrayList<>();
        for (EventPosted outcome : outcomes) {
            EventKey key = outcome.event().key();
            EventKey payment = Payments.keyOfPayment(outcome.event());
            PaymentFound own =
                    payments.openTo(outcome.event(), found.getOrDefault(payment, PaymentFound.NOTHING), scope);
            // Such an outcome is not the caller's, so it must not learn whether it is a retry.
            boolean foreign =
                    own.payment() == null && !scope.covers(outcome.event().merchantId());
            CompletableFuture<Status> status;
            if (taken.containsKey(key) && !foreign) {
                status = completedFuture(outcome.contentHash().equals(taken.get(key)) ? Status.RETRY : Status.CONFLICT);
            } else if (own.payment() == null) {
                status = completedFuture(Status.UNKNOWN_PAYMENT);
            } else {
                EventPosted linked = outcome.with(own);
                status = previous.getOrDefault(payment, completedFuture(true))
                        .thenCompose(written -> answers.post(linked, timeUp, true))
                        .thenApply(BulkOutcomes::statusOf);
                previous.put(payment, status);
                taken.put(key, outcome.contentHash());
            }
            receipts.add(status.thenApply(settled -> new Receipt(key.type(), key.id(), settled)));
        }
        return Batches.all(receipts);
    }

    private static Status statusOf(Answer answer) {
        if (answer instanceof Answer.Decided) {
            return Status.LINKED;
        }
        return answer instanceof Answer.Pending ? Status.PENDING : Status.CONFLICT;
    }
}

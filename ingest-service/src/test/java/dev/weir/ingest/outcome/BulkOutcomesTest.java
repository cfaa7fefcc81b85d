package dev.weir.ingest.outcome;

import static dev.weir.ingest.outcome.FakeStack.event;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.ingest.outcome.BulkOutcomes.Receipt;
import dev.weir.model.log.Input.EventPosted;
import dev.weir.model.merchant.MerchantScope;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BulkOutcomesTest {
    private final FakeStack stack = new FakeStack();
    private final BulkOutcomes bulk = new BulkOutcomes(stack, stack.answers, stack.payments);

    @BeforeEach
    void twoPayments() {
        stack.inRedis(event("'id': 'a', 'amount': 5, 'currency': 'USD'"), 100);
        stack.inTheLedger(event("'id': 'b', 'amount': 5, 'currency': 'USD'"), 50);
    }

    @Test
    void anOutcomeWaitsForThePreviousOneOfItsOwnPayment() {
        List<EventPosted> outcomes = List.of(outcome("1", "a"), outcome("2", "a"), outcome("3", "b"));
        CompletableFuture<List<Receipt>> receipts = take(outcomes);
        assertThat(writtenIds()).containsExactly("1", "3");

        stack.decide(outcomes.get(0));
        assertThat(writtenIds()).containsExactly("1", "3", "2");
        stack.decide(outcomes.get(2));
        stack.pass(BulkOutcomes.PATIENCE);
        assertThat(statuses(receipts)).containsExactly("linked", "pending", "linked");
    }

    @Test
    void onlyANewOutcomeOfAKnownPaymentIsWritten() {
        stack.inTheLedger(outcome("old", "b"), 60);
        stack.inRedis(outcome("recent", "a"), 200);
        CompletableFuture<List<Receipt>> receipts = take(List.of(
                outcome("old", "b"),
                outcome("recent", "b"),
                outcome("new", "nobody"),
                outcome("new", "a"),
                outcome("new", "a"),
                outcome("new", "b")));
        stack.decide(outcome("new", "a"));

        assertThat(statuses(receipts))
                .containsExactly("retry", "conflict", "unknown_payment", "linked", "retry", "conflict");
        assertThat(writtenIds()).containsExactly("new");
    }

    @Test
    void nothingIsWrittenIfOnePaymentCannotBeLookedUp() {
        stack.jobBehind = true;
        assertThat(take(List.of(outcome("1", "a"), outcome("2", "nobody")))).isCompletedExceptionally();
        assertThat(stack.written).isEmpty();
    }

    private CompletableFuture<List<Receipt>> take(List<EventPosted> outcomes) {
        return bulk.take(outcomes, MerchantScope.ALL);
    }

    private static EventPosted outcome(String id, String payment) {
        return event("'type': 'chargeback', 'id': '%s', 'transactionId': '%s'".formatted(id, payment));
    }

    private List<String> writtenIds() {
        return stack.written.stream().map(posted -> posted.event().id()).toList();
    }

    private static List<String> statuses(CompletableFuture<List<Receipt>> receipts) {
        return receipts.getNow(List.of()).stream()
                .map(receipt -> receipt.status().jsonName())
                .toList();
    }
}

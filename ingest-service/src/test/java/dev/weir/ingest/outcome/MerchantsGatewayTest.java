package dev.weir.ingest.outcome;

import static dev.weir.ingest.outcome.FakeStack.event;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.index.recent.RecentEvents.Lookup;
import dev.weir.index.recent.RecentEvents.Pending;
import dev.weir.ingest.answer.Answer;
import dev.weir.ingest.answer.ScopedAnswers;
import dev.weir.ingest.ledger.LedgerEntry;
import dev.weir.kit.auth.Caller;
import dev.weir.kit.auth.Role;
import dev.weir.ledger.events.Imported;
import dev.weir.model.event.EventKey;
import dev.weir.model.log.Input.EventPosted;
import dev.weir.model.merchant.MerchantScope;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A gateway key of the merchant "books" beside the events of "toys". */
class MerchantsGatewayTest {
    private static final Caller BOOKS = Caller.of("till", Role.GATEWAY, MerchantScope.of(List.of("books")));
    private static final Caller ALL = Caller.of("gateway", Role.GATEWAY, MerchantScope.ALL);

    private final FakeStack stack = new FakeStack();
    private final ScopedAnswers answers = new ScopedAnswers(stack, BOOKS.scope());
    private final EventPosted own = event("'id': 'own', 'amount': 5, 'currency': 'USD', 'merchantId': 'books'");
    private final EventPosted theirs = event("'id': 'theirs', 'amount': 5, 'currency': 'USD', 'merchantId': 'toys'");

    @BeforeEach
    void payments() {
        stack.inRedis(own, 100);
        stack.inRedis(theirs, 100);
        stack.inRedis(event("'id': 'plain', 'amount': 5, 'currency': 'USD'"), 100);
    }

    @ParameterizedTest
    @CsvSource({
        "true,  own,    ,        true",
        "true,  own,    books,   true",
        "true,  theirs, books,   false",
        "true,  plain,  books,   false",
        "false, theirs, books,   false",
        "false, theirs, ,        true",
        "false, theirs, unknown, true",
        "false, plain,  books,   true"
    })
    void anOutcomeIsLinkedOnlyToItsOwnMerchantsPayment(
            boolean scoped, String payment, String merchant, boolean linked) {
        EventPosted posted = stack.payments
                .link(outcome("c", payment, merchant), scoped ? BOOKS : ALL)
                .join();

        assertThat(posted.found().payment() != null).isEqualTo(linked);
    }

    @ParameterizedTest
    @CsvSource({"theirs,", "plain,", "nobody,", "own,toys"})
    void anOutcomeOutsideTheScopeIsRefusedAlikeWhetherOrNotItsPaymentExists(String payment, String merchant) {
        assertThatThrownBy(() -> completedFuture(outcome("c", payment, merchant))
                        .thenCompose(outcome -> stack.payments.link(outcome, BOOKS))
                        .join())
                .cause()
                .hasFieldOrPropertyWithValue("code", "out_of_scope");
    }

    @Test
    void inBulkAnothersPaymentIsUnknownAndAGuessIsNotConfirmed() {
        stack.inRedis(outcome("guessed", "theirs", null), 200);
        BulkOutcomes bulk = new BulkOutcomes(stack, stack.answers, stack.payments);

        var receipts = bulk.take(
                List.of(outcome("guessed", "theirs", null), outcome("1", "theirs", "books"), outcome("2", "own", null)),
                BOOKS.scope());
        stack.pass(BulkOutcomes.PATIENCE);

        assertThat(receipts.join())
                .extracting(receipt -> receipt.status().jsonName())
                .containsExactly("unknown_payment", "unknown_payment", "pending");
        assertThat(stack.written).extracting(posted -> posted.event().id()).containsExactly("2");
    }

    @Test
    void anothersEventIsNotThereWhetherDecidedPendingOrImported() {
        for (EventPosted payment : List.of(own, theirs)) {
            EventKey key = payment.event().key();
            stack.redis.put(key, new Lookup(null, Pending.of(payment, 100)));
            Imported past = new Imported(key.type(), key.id(), Instant.EPOCH, payment.event(), null, null);
            stack.ledger.put(key, new LedgerEntry(null, past));

            for (Answer answer : List.of(
                    new Answer.Decided(FakeStack.decision(payment, 100)),
                    new Answer.Pending(key, 100),
                    new Answer.Taken(key))) {
                assertThat(answers.toGet(answer).join())
                        .isInstanceOf(payment.equals(own) ? answer.getClass() : Answer.Unknown.class);
            }
        }
        assertThat(answers.toPost(new Answer.Decided(FakeStack.decision(theirs, 100))))
                .isInstanceOf(Answer.Taken.class);
    }

    private static EventPosted outcome(String id, String payment, String merchant) {
        return event("'type': 'chargeback', 'id': '%s', 'transactionId': '%s'%s"
                .formatted(id, payment, merchant == null ? "" : ", 'merchantId': '" + merchant + "'"));
    }
}

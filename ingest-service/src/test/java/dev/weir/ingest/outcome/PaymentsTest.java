package dev.weir.ingest.outcome;

import static dev.weir.ingest.outcome.FakeStack.event;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.index.recent.RecentEvents.Lookup;
import dev.weir.index.recent.RecentEvents.Pending;
import dev.weir.ingest.ledger.LedgerEntry;
import dev.weir.kit.auth.Caller;
import dev.weir.kit.auth.Role;
import dev.weir.ledger.events.Imported;
import dev.weir.model.event.EventKey;
import dev.weir.model.log.Input.EventPosted;
import dev.weir.model.merchant.MerchantScope;
import dev.weir.model.outcome.PaymentFound;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class PaymentsTest {
    private final FakeStack stack = new FakeStack();
    private final EventPosted payment = event("'id': 'tx', 'amount': 5, 'currency': 'USD', 'attributes': {'n': 1.5}");
    private final EventPosted outcome = event("'type': 'approval', 'id': 'a', 'transactionId': 'tx'");
    private final EventKey key = payment.event().key();

    @Test
    void aRecentPaymentNeedsOnlyRedis() {
        stack.inRedis(payment, 100);
        assertFoundAt(100, link());
        assertThat(stack.ledgerCalls).isZero();
    }

    @Test
    void aRetryThatRedisKnowsNeedsNoSearch() {
        stack.inRedis(outcome, 200);
        assertThat(link()).isCompletedWithValue(outcome);
        assertThat(stack.ledgerCalls).isZero();
    }

    @Test
    void aRetryThatOnlyTheLedgerKnowsCannotGiveItsLabelAgain() {
        stack.inTheLedger(payment, 100);
        stack.inTheLedger(outcome, 200);
        assertThat(link()).isCompletedWithValue(outcome.with(PaymentFound.NOTHING));

        stack.inTheLedger(event("'type': 'approval', 'id': 'a', 'transactionId': 'other'"), 200);
        assertFoundAt(100, link());
    }

    @Test
    void anOlderPaymentNeedsOnlyTheLedger() {
        stack.jobBehind = true;
        stack.inTheLedger(payment, 100);
        assertFoundAt(100, link());
    }

    @Test
    void aPendingPaymentNeedsNeitherTheJobNorTheLedger() {
        stack.jobBehind = true;
        stack.ledgerDown = true;
        stack.redis.put(key, new Lookup(null, Pending.of(payment, 100)));
        assertFoundAt(100, link());
    }

    @Test
    void aRepeatThatSeemsPendingDoesNotStandInForTheFirstPayment() {
        stack.inTheLedger(payment, 100);
        stack.redis.put(key, new Lookup(null, Pending.of(payment, 900)));
        assertFoundAt(100, link());

        stack.redis.put(key, new Lookup(null, Pending.of(event("'id': 'tx', 'amount': 6, 'currency': 'USD'"), 900)));
        assertRefused(link(), "job_behind");
    }

    @Test
    void aPaymentThatOnlyTheJobKnowsIsAwaited() {
        stack.knownToTheJob.put(key, 900L);
        CompletableFuture<EventPosted> inTime = link();
        stack.decide(payment);
        assertFoundAt(900, inTime);

        CompletableFuture<EventPosted> tooLate = link();
        stack.pass(Payments.PATIENCE);
        assertRefused(tooLate, "job_behind");
    }

    @Test
    void anImportThatTheJobDoesNotRememberIsAwaitedToo() {
        Imported past = new Imported(key.type(), key.id(), Instant.ofEpochMilli(5), payment.event(), null, null);
        stack.importsOnTheirWay.put(key, new LedgerEntry(null, past));
        assertFoundAt(5, link());
    }

    @Test
    void thereIsNoSuchPaymentOnlyIfEveryStoreSaysSo() {
        stack.jobBehind = true;
        assertRefused(link(), "job_behind");
        stack.jobBehind = false;
        stack.ledgerDown = true;
        assertRefused(link(), "ledger_unavailable");
        assertThat(stack.unknownPayments()).isZero();

        stack.ledgerDown = false;
        assertThat(link()).isCompletedWithValue(outcome.with(PaymentFound.NOTHING));
        assertThat(stack.unknownPayments()).isOne();
    }

    private CompletableFuture<EventPosted> link() {
        return stack.payments.link(outcome, Caller.of("gateway", Role.GATEWAY, MerchantScope.ALL));
    }

    private void assertFoundAt(long timeMillis, CompletableFuture<EventPosted> linked) {
        assertThat(linked)
                .isCompletedWithValue(
                        outcome.with(new PaymentFound(payment.event(), Instant.ofEpochMilli(timeMillis))));
    }

    private static void assertRefused(CompletableFuture<?> call, String code) {
        assertThatThrownBy(() -> call.getNow(null)).cause().hasFieldOrPropertyWithValue("code", code);
    }
}

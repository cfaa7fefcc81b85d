package dev.weir.ingest.event;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.index.redis.IndexUnavailableException;
import dev.weir.model.event.CardHasher;
import dev.weir.model.event.Event;
import dev.weir.model.event.EventKey;
import dev.weir.model.event.EventReader;
import dev.weir.model.event.NormalForms;
import dev.weir.model.input.JsonInput;
import dev.weir.model.log.Conflict;
import dev.weir.model.log.Input.EventPosted;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class AnswersTest {
    private static final EventKey KEY = new EventKey(Event.TRANSACTION, "tx");
    private static final Answer TAKEN = new Answer.Taken(KEY);

    private final EventPosted small = payment(1);
    private final EventPosted large = payment(9000);
    private final FakeBackend backend = new FakeBackend();
    private final Waiters waiters = new Waiters(2);
    private final Answers answers = new Answers(backend, waiters);
    private final CompletableFuture<Boolean> timeUp = new CompletableFuture<>();
    private final CompletableFuture<Boolean> noWait = CompletableFuture.completedFuture(true);

    @AfterEach
    void nobodyIsLeftWaiting() {
        assertThat(waiters.count()).isZero();
        assertThat(waiters.all()).isEmpty();
    }

    @Test
    void aPaymentDecidedInTimeCostsOneCallToRedisEvenIfItsDecisionOvertakesTheAcknowledgement() {
        CompletableFuture<Answer> answer = answers.post(small, timeUp);
        answers.decided(backend.decide(small));
        acknowledge(0, 100);
        assertThat(answer).isCompletedWithValue(decided());
        assertThat(backend.redisCalls).isOne();
    }

    @Test
    void aDecidedIdIsNotWrittenAgainAndNeverLendsItsVerdict() {
        backend.decide(small);
        assertThat(answers.post(small, noWait)).isCompletedWithValue(decided());
        assertThat(answers.post(large, timeUp)).isCompletedWithValue(TAKEN);
        assertThat(backend.writes).isEmpty();
    }

    @Test
    void ofTwoBodiesThatRaceOnlyTheJobsChoiceGetsTheDecision() {
        CompletableFuture<Answer> loser = answers.post(small, timeUp);
        CompletableFuture<Answer> winner = answers.post(large, timeUp);
        acknowledge(0, 100);
        acknowledge(1, 100);
        answers.conflict(new Conflict(KEY, small.contentHash(), 100));
        assertThat(loser).isCompletedWithValue(TAKEN);
        assertThat(winner).isNotDone();
        answers.decided(backend.decide(large));
        assertThat(winner).isCompletedWithValue(decided());
    }

    @Test
    void withoutWaitingTheLaterOfTwoBodiesIsStillRefused() {
        CompletableFuture<Answer> first = answers.post(small, noWait);
        CompletableFuture<Answer> second = answers.post(large, noWait);
        acknowledge(0, 100);
        acknowledge(1, 101);
        assertThat(first).isCompletedWithValue(pending(100));
        assertThat(second).isCompletedWithValue(TAKEN);
    }

    @Test
    void anIdOfImportedHistoryIsTaken() {
        backend.conflicts.add(small.contentHash());
        assertThat(answers.post(small, timeUp)).isCompletedWithValue(TAKEN);
        assertThat(answers.get(KEY, timeUp)).isCompletedWithValue(TAKEN);
    }

    @Test
    void aPendingEventKeepsItsFirstTimeAndItsContent() {
        CompletableFuture<Answer> first = answers.post(small, timeUp);
        acknowledge(0, 100);
        timeUp.complete(true);
        assertThat(first).isCompletedWithValue(pending(100));
        assertThat(answers.post(small, noWait)).isCompletedWithValue(pending(100));
        assertThat(answers.get(KEY, noWait)).isCompletedWithValue(pending(100));
        assertThat(answers.post(large, noWait)).isCompletedWithValue(TAKEN);
        assertThat(backend.writes).hasSize(1);
    }

    @Test
    void noWaitIsPendingHoweverQuickTheDecision() {
        CompletableFuture<Answer> answer = answers.post(small, noWait);
        answers.decided(backend.decide(small));
        acknowledge(0, 100);
        assertThat(answer).isCompletedWithValue(pending(100));
    }

    @Test
    void aMissedAnnouncementIsFoundOnSubscribingAgain() {
        CompletableFuture<Answer> answer = answers.post(small, timeUp);
        acknowledge(0, 100);
        backend.decide(small);
        answers.subscribed();
        assertThat(answer).isCompletedWithValue(decided());
    }

    @Test
    void aMissedAnnouncementIsFoundWhenTheTimeIsUp() {
        CompletableFuture<Answer> answer = answers.post(small, timeUp);
        acknowledge(0, 100);
        backend.decide(small);
        timeUp.complete(true);
        assertThat(answer).isCompletedWithValue(decided());
    }

    @Test
    void anAbsenceCountsOnlyWhileTheIndexAndTheJobAreCurrent() {
        assertThat(answers.get(KEY, timeUp)).isCompletedWithValue(new Answer.Unknown());
        backend.jobBehind = true;
        assertRefused(answers.get(KEY, timeUp), "job_behind");
        backend.caughtUp = false;
        assertRefused(answers.get(KEY, timeUp), "index_rebuilding");
        assertRefused(answers.post(small, timeUp), "index_rebuilding");
        assertThat(backend.writes).isEmpty();
    }

    @Test
    void pendingIsNotPromisedWithoutAMarker() {
        CompletableFuture<Answer> answer = answers.post(small, noWait);
        backend.redisDown = true;
        acknowledge(0, 100);
        assertThatThrownBy(() -> answer.getNow(null)).hasCauseInstanceOf(IndexUnavailableException.class);
    }

    @Test
    void pastTheLimitACallIsShedBeforeItWrites() {
        CompletableFuture<?> both = CompletableFuture.allOf(answers.post(small, noWait), answers.post(small, noWait));
        assertThatThrownBy(() -> answers.post(small, noWait)).hasFieldOrPropertyWithValue("status", 429);
        assertThat(backend.writes).hasSize(2);
        acknowledge(0, 100);
        acknowledge(1, 100);
        assertThat(both).isCompleted();
    }

    private void acknowledge(int write, long timeMillis) {
        backend.writes.get(write).complete(timeMillis);
    }

    private Answer decided() {
        return new Answer.Decided(backend.latest);
    }

    private static Answer pending(long timeMillis) {
        return new Answer.Pending(KEY, timeMillis);
    }

    private static void assertRefused(CompletableFuture<Answer> answer, String code) {
        assertThatThrownBy(() -> answer.getNow(null)).cause().hasFieldOrPropertyWithValue("code", code);
    }

    private static EventPosted payment(int amount) {
        String json = "{\"id\": \"tx\", \"amount\": %d, \"currency\": \"USD\"}".formatted(amount);
        return EventPosted.of(new EventReader(new NormalForms(new CardHasher("key")))
                .read(JsonInput.parse(json.getBytes(UTF_8)), Event.TRANSACTION));
    }
}

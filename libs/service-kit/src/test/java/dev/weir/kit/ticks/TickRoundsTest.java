package dev.weir.kit.ticks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TickRoundsTest {
    private static final long HOUR = 3_600_000;

    private final FakeLog log = new FakeLog();
    private long nanos;
    private final TickRounds rounds = service();

    /** A write, with the time that the job gives it. */
    private record Write(long timeMillis, CompletableFuture<Boolean> reply) {}

    @Test
    void oneRoundServesAllEarlierWrites() throws Exception {
        List<Write> writes = List.of(write(rounds, 0), write(rounds, 1), write(rounds, 2));
        assertThat(writes).noneMatch(write -> write.reply().isDone());
        runAfter(1, rounds);
        assertThat(writes).allMatch(write -> write.reply().isDone());
        assertThat(log.floors).containsExactly(0L);
        assertThat(rounds.hasWaiters()).isFalse();
    }

    @Test
    void aTieTakesAnotherRoundAndNoFloor() throws Exception {
        Write write = write(rounds, 0);
        runAfter(0, rounds);
        assertThat(write.reply()).isNotDone();
        runAfter(1, rounds);
        assertThat(write.reply()).isCompleted();
        assertThat(log.floors).containsOnly(0L);
    }

    @Test
    void aSmallDifferenceBetweenBrokersIsWaitedOut() throws Exception {
        log.skewMillis[0] = 8;
        Write write = write(rounds, 0);
        runAfter(5, rounds);
        assertThat(write.reply()).isNotDone();
        runAfter(5, rounds);
        assertThat(write.reply()).isCompleted();
        assertThat(log.floors).containsOnly(0L);
    }

    @Test
    void afterAnHourForwardAndBackTimeCrawlsUntilTheClockHasCaughtUp() throws Exception {
        runAfter(HOUR, rounds);
        long peak = log.clockMillis;
        log.clockMillis -= HOUR;
        Write write = write(rounds, 0);
        runAfter(1, rounds);
        assertThat(write.reply()).isNotDone();
        assertThat(rounds.stepBackMillis()).isEqualTo(HOUR - 1);
        runAfter(1, rounds);
        assertThat(write.reply()).isCompleted();

        runAfter(HOUR, rounds);
        runAfter(1, rounds);
        assertThat(log.floors).containsExactly(0L, 0L, peak + 1, peak + 2, 0L);
        assertThat(rounds.stepBackMillis()).isZero();
    }

    @Test
    void aServiceThatStartsDuringTheCrawlLearnsTheTimeFromTheLog() throws Exception {
        runAfter(HOUR, rounds);
        log.clockMillis -= HOUR;
        for (int i = 0; i < 100; i++) {
            runAfter(1, rounds);
        }
        TickRounds restarted = service();
        Write write = write(restarted, 1);
        runAfter(1, restarted);
        assertThat(write.reply()).isNotDone();
        runAfter(1, restarted);
        assertThat(write.reply()).isCompleted();
        assertThat(log.slowestPartitionMillis()).isGreaterThan(write.timeMillis());
    }

    @Test
    void aJumpThatOnlyAnotherServiceSawIsFoundInTheTails() throws Exception {
        runAfter(1, rounds);
        runAfter(HOUR, service());
        log.clockMillis -= HOUR;
        nanos += TickRounds.TAIL_CHECK_INTERVAL.toNanos();
        runAfter(1, rounds);
        assertThat(rounds.stepBackMillis()).isEqualTo(HOUR - 1);
    }

    @Test
    void anOutageKeepsTheWritesThatStillWaitAndForgetsTheOthers() throws Exception {
        Write patient = write(rounds, 0);
        log.down = true;
        assertThatIOException().isThrownBy(() -> runAfter(1, rounds));
        log.down = false;
        runAfter(1, rounds);
        assertThat(patient.reply()).isCompleted();

        write(rounds, 0).reply().cancel(false);
        log.down = true;
        assertThatIOException().isThrownBy(() -> runAfter(1, rounds));
        assertThat(rounds.hasWaiters()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5})
    void whateverTheClockDoesAReplyMeansThatEveryPartitionIsPastTheWrite(long seed) throws Exception {
        Random random = new Random(seed);
        TickRounds[] services = {rounds, service(), service()};
        for (int step = 0; step < 2000; step++) {
            if (random.nextInt(50) == 0) {
                log.clockMillis += random.nextLong(-HOUR, HOUR);
                for (TickRounds service : services) {
                    runAfter(1, service);
                }
            }
            int which = random.nextInt(services.length);
            if (random.nextInt(20) == 0) {
                services[which] = service();
            }
            Write write = write(services[which], random.nextInt(FakeLog.PARTITIONS));
            for (int round = 0; round < 60 && !write.reply().isDone(); round++) {
                runAfter(random.nextInt(5), services[random.nextInt(services.length)]);
                if (!write.reply().isDone()) {
                    runAfter(1, services[which]);
                }
            }
            assertThat(write.reply()).as("step %d", step).isCompleted();
            assertThat(log.slowestPartitionMillis()).as("step %d", step).isGreaterThan(write.timeMillis());
        }
    }

    private TickRounds service() {
        return new TickRounds(log, () -> nanos);
    }

    private Write write(TickRounds service, int partition) {
        CompletableFuture<Boolean> reply = new CompletableFuture<>();
        service.completeAfter(log.write(partition), reply, true);
        return new Write(log.timeOf(partition), reply);
    }

    private void runAfter(long millis, TickRounds service) throws Exception {
        log.clockMillis += millis;
        service.run();
    }
}

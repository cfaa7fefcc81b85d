package dev.weir.job.runtime;

import static dev.weir.job.support.Timeline.START;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.job.support.HarnessJob;
import dev.weir.job.support.Model;
import dev.weir.job.support.Timeline;
import dev.weir.model.log.Input;
import dev.weir.model.log.JobOutput;
import dev.weir.model.log.Logged;
import java.util.List;
import org.apache.flink.runtime.state.hashmap.HashMapStateBackend;
import org.junit.jupiter.api.Test;

class TimeOrderedOperatorTest {
    private static final Logged LOGIN =
            new Timeline().login(10, "a", "deviceId", "d").inputs().get(0);

    @Test
    void anEventWaitsForItsMillisecondAndTheFinalWatermarkClosesNothing() throws Exception {
        try (HarnessJob job = new HarnessJob(new HashMapStateBackend(), 1)) {
            job.feed(LOGIN);
            job.advanceTo(START + 9);
            assertThat(job.outputs()).isEmpty();
            job.advanceTo(START + 10);
            assertThat(job.outputs()).hasSize(1);
            job.advanceTo(Long.MAX_VALUE);
            assertThat(job.outputs()).hasSize(1);
        }
    }

    @Test
    void aLateEventIsDecidedAtTheNextMillisecond() throws Exception {
        try (HarnessJob job = new HarnessJob(new HashMapStateBackend(), 1)) {
            job.advanceTo(START + 50);
            job.restore(2);
            job.feed(LOGIN);
            job.advanceTo(START + 51);
            assertThat(job.outputs())
                    .singleElement()
                    .satisfies(facts ->
                            assertThat(((JobOutput.Facts) facts).timeMillis()).isEqualTo(START + 51));
        }
    }

    @Test
    void aKeysMillisecondIsHandledInOrderThoughPartOfItWasSpilled() throws Exception {
        List<Logged> log = new Timeline()
                .fingerprint(10, "d", 20)
                .fingerprint(10, "d", 70)
                .login(10, "a", "deviceId", "d")
                .inputs();
        try (HarnessJob job = new HarnessJob(new HashMapStateBackend(), 1)) {
            job.feed(log.get(1));
            job.restore(1);
            job.feed(log.get(2));
            job.feed(log.get(0));
            job.advanceTo(START + Timeline.DAY);

            assertThat(Model.sortedJson(job.outputs())).isEqualTo(Model.sortedJson(Model.outputsOf(log)));
        }
    }

    @Test
    void ofATopicFarAheadOnlyTheExcessIsSpilledAndNoAnswerChanges() throws Exception {
        Timeline timeline = new Timeline();
        int room = TimeOrderedOperator.MAX_WAITING_ON_HEAP * WaitingMessages.FINGERPRINTS_PER_MESSAGE;
        for (int n = 0; n < room + 500; n++) {
            timeline.fingerprint(100L * n, "d", n % 100);
            if (n % 2500 == 0) {
                timeline.login(100L * n, "e" + n, "deviceId", "d");
            }
        }
        List<Logged> log = timeline.inputs();
        try (HarnessJob job = new HarnessJob(new HashMapStateBackend(), 1)) {
            for (Class<?> topic : List.of(Input.FingerprintPosted.class, Input.EventPosted.class)) {
                for (Logged logged : log) {
                    if (topic.isInstance(logged.input())) {
                        job.feed(logged);
                    }
                }
            }
            assertThat(job.timers()).isEqualTo(500);
            job.advanceTo(START + Timeline.DAY);
            assertThat(Model.sortedJson(job.outputs())).isEqualTo(Model.sortedJson(Model.outputsOf(log)));
        }
    }
}

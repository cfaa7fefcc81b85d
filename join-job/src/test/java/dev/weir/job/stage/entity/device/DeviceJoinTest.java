package dev.weir.job.stage.entity.device;

import static dev.weir.job.support.Timeline.DAY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.job.runtime.message.Message;
import dev.weir.job.support.CountingState;
import dev.weir.job.support.HarnessJob;
import dev.weir.job.support.Timeline;
import dev.weir.model.fingerprint.Fingerprint;
import dev.weir.model.log.Input;
import dev.weir.model.log.JobOutput;
import dev.weir.model.log.Logged;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class DeviceJoinTest {
    private static final long HOUR = 3_600_000;

    private final CountingState state = new CountingState();
    private final List<Message> revisions = new ArrayList<>();

    private void fingerprint(long time, int score) {
        Fingerprint fingerprint = new Fingerprint(score, List.of(), null, null, null);
        Message cause = Message.of(new Logged(time, 0, 0, new Input.FingerprintPosted("d", fingerprint, null, null)));
        new DeviceJoin(state, state.part()).onFingerprint(cause, fingerprint, revisions::add);
    }

    @Test
    void aFloodOfFingerprintsLeavesOneValueAndOneTimer() {
        for (int time = 0; time < 10_000; time++) {
            fingerprint(time, time % 100);
        }
        assertThat(state.entries()).isEqualTo(2);
    }

    @Test
    void aFingerprintReadsOnlyTheIntervalsThatItRevises() {
        fingerprint(0, 90);
        for (int n = 0; n < 1000; n++) {
            new DeviceJoin(state, state.part()).onEvent("old" + n, 1, 1, 5000);
        }
        fingerprint(2, 10);
        new DeviceJoin(state, state.part()).onEvent("new", 3, 1, 5000);
        state.takeAccesses();

        fingerprint(4, 50);

        assertThat(revisions).extracting(Message::key).containsExactly("new");
        assertThat(state.takeAccesses()).isLessThan(10);
    }

    @Test
    void aFloodOfFallingScoresKeepsOneReportForEachScore() {
        for (int time = 0; time < 10_100; time++) {
            fingerprint(time, 100 - time / 100);
        }

        assertThat(state.part().size()).isLessThan(101 * 40);
    }

    @Test
    void aCleanReportBuriesNoRiskyOne() throws Exception {
        Timeline timeline = new Timeline()
                .fingerprint(0, "d", 95)
                .fingerprint(1, "d", 0)
                .login(5_000, "within", "deviceId", "d")
                .login(5_001, "after", "deviceId", "d")
                .fingerprint(HOUR - 1, "d", 10)
                .login(HOUR, "an hour on", "deviceId", "d")
                .login(HOUR + 1, "later", "deviceId", "d");

        assertThat(HarnessJob.run(timeline).stream()
                        .map(JobOutput.Facts.class::cast)
                        .map(facts ->
                                facts.event().id() + ": " + facts.fingerprint().riskScore() + ", at most "
                                        + facts.fingerprint().maxRiskScore()))
                .containsExactly(
                        "within: 95, at most 95",
                        "after: 0, at most 95",
                        "an hour on: 10, at most 95",
                        "later: 10, at most 10");
    }

    @Test
    void theLastFingerprintIsKnownForThirtyDays() throws Exception {
        Timeline timeline = new Timeline()
                .fingerprint(0, "d", 95)
                .login(30 * DAY, "last", "deviceId", "d")
                .login(30 * DAY + 1, "past", "deviceId", "d");
        assertThat(HarnessJob.run(timeline).stream()
                        .map(JobOutput.Facts.class::cast)
                        .map(facts -> {
                            var match = facts.fingerprints().get(facts.revision() - 1);
                            return facts.event().id() + " " + match.status().jsonName() + " " + match.riskScore();
                        }))
                .containsExactly("last awaited 95", "past awaited null", "last missing 95", "past missing null");
    }
}

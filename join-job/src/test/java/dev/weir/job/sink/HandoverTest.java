package dev.weir.job.sink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.job.runtime.BytesType;
import dev.weir.job.runtime.message.Message;
import dev.weir.job.support.Timeline;
import dev.weir.model.fingerprint.FingerprintMatch;
import dev.weir.model.log.JobOutput;
import dev.weir.model.log.JobOutput.Facts;
import dev.weir.model.log.JobOutput.Progress;
import dev.weir.model.log.Wire;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.streaming.api.operators.StreamFilter;
import org.apache.flink.streaming.util.OneInputStreamOperatorTestHarness;
import org.junit.jupiter.api.Test;

class HandoverTest {
    private static final Queue<List<JobOutput>> TAILS = new ConcurrentLinkedQueue<>();

    @Test
    void aNewInstallationSpeaksAtOnce() throws Exception {
        try (var job = job(null, List.of())) {
            assertThat(spoken(job, facts("a", 1), report(1))).containsExactly("a", "progress");
        }
    }

    @Test
    void aRebuildRepeatsNothingAndLosesNothing() throws Exception {
        // The earlier job was killed with "lost" on its way, after the report that followed it had landed.
        List<JobOutput> tail = List.of(report(100), facts("known", 150), report(200), facts("ahead", 205));
        OperatorSubtaskState halfWay;
        try (var job = job(null, tail)) {
            assertThat(spoken(job, facts("old", 50), report(60))).isEmpty();
            halfWay = job.snapshot(1, 0);
        }
        OperatorSubtaskState done;
        try (var job = job(halfWay, tail, tail)) {
            assertThat(spoken(
                            job,
                            facts("at the report", 100),
                            facts("known", 150),
                            facts("lost", 190),
                            report(200),
                            facts("ahead", 205),
                            facts("new", 206),
                            report(220)))
                    .containsExactly("lost", "new", "progress");
            done = job.snapshot(2, 0);
        }
        try (var job = job(done)) {
            assertThat(spoken(job, facts("after a restart", 221))).containsExactly("after a restart");
        }
    }

    @Test
    void besideAJobThatStillRunsItStaysQuiet() throws Exception {
        try (var job = job(null, List.of(report(100)), List.of(report(100), facts("theirs", 150), report(200)))) {
            assertThat(spoken(job, facts("theirs", 150), report(200))).isEmpty();
        }
    }

    /** Each reading of the topic's end gets the next tail. */
    @SafeVarargs
    private static OneInputStreamOperatorTestHarness<Message, Message> job(
            OperatorSubtaskState restored, List<JobOutput>... tails) throws Exception {
        for (List<JobOutput> tail : tails) {
            TAILS.add(tail);
        }
        var harness = new OneInputStreamOperatorTestHarness<>(new StreamFilter<>(new Handover(isOwn -> {
            Published published = new Published();
            TAILS.remove().forEach(output -> published.add(Wire.write(output)));
            return published;
        })));
        harness.setup(BytesType.MESSAGES.createSerializer(null));
        harness.initializeState(restored);
        harness.open();
        return harness;
    }

    private static List<String> spoken(OneInputStreamOperatorTestHarness<Message, Message> job, JobOutput... outputs)
            throws Exception {
        for (JobOutput output : outputs) {
            Message message = output instanceof Facts facts
                    ? Message.result(facts.event().id(), facts.timeMillis(), facts)
                    : Message.result("progress", ((Progress) output).timeMillis(), output);
            job.processElement(message, 0);
        }
        return job.extractOutputValues().stream().map(Message::key).toList();
    }

    private static Progress report(long timeMillis) {
        return new Progress(0, 1, timeMillis);
    }

    private static Facts facts(String id, long timeMillis) {
        return new Facts(
                Timeline.event("login", id),
                "",
                timeMillis,
                1,
                List.of(FingerprintMatch.none(FingerprintMatch.Status.MISSING)),
                List.of(),
                Map.of(),
                Map.of());
    }
}

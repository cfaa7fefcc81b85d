package dev.weir.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.job.launch.BoundedJob;
import dev.weir.job.support.Delivery;
import dev.weir.job.support.HarnessJob;
import dev.weir.job.support.Model;
import dev.weir.job.support.RandomLog;
import dev.weir.job.support.Timeline;
import dev.weir.model.event.Field;
import dev.weir.model.list.ListKey;
import dev.weir.model.log.Input;
import dev.weir.model.log.JobOutput;
import dev.weir.model.log.Logged;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.apache.flink.runtime.state.hashmap.HashMapStateBackend;
import org.apache.flink.state.rocksdb.EmbeddedRocksDBStateBackend;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every output equals the brute-force model's. -Dweir.seeds=N tries more logs. */
class AgainstModelTest {
    private static final int INPUTS = 700;
    private static final long LONG_AFTER = 32 * Timeline.DAY;

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("weir.seeds", 25));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void underAnyInterleavingAndRescalingAndNothingIsLeftBehind(long seed) throws Exception {
        Random random = new Random(seed);
        List<Logged> log = RandomLog.of(random, INPUTS).inputs();
        try (HarnessJob job = new HarnessJob(new HashMapStateBackend(), 1 + random.nextInt(3))) {
            Delivery.shuffled(log, job, random, 2);
            long end = end(log);
            job.advanceTo(end);
            assertSame(job.outputs(), log);

            // Only profiles and entries without an end outlive history.
            for (Input input : List.of(
                    new Input.ProfileWritten("u0", null),
                    new Input.ProfileWritten("u1", null),
                    new Input.ProfileWritten("u2", null),
                    new Input.ListEntryDeleted(new ListKey("block", Field.USER_ID, "u0"), "test"),
                    new Input.ListEntryDeleted(new ListKey("allow", Field.USER_ID, "u0"), "test"),
                    new Input.ListEntryDeleted(new ListKey("block", Field.IP, "2001:db8::1"), "test"),
                    new Input.ListEntryDeleted(new ListKey("block", Field.EMAIL, "ann@gmail.com"), "test"),
                    new Input.ListEntryDeleted(new ListKey("block", Field.EMAIL, "a.nn+old@gmail.com"), "test"),
                    new Input.ListEntryDeleted(new ListKey("block", Field.IP, "192.0.2.1"), "test"))) {
                job.feed(new Logged(++end, 0, 0, input));
            }
            job.advanceTo(end);
            assertThat(job.timers()).as("timers").isZero();
            assertThat(job.stateEntries()).as("state entries").isZero();
        }
    }

    @ParameterizedTest(name = "seed {0}")
    @ValueSource(longs = {101, 102, 103})
    void onRocksDbWithIncrementalCheckpoints(long seed) throws Exception {
        Random random = new Random(seed);
        List<Logged> log = RandomLog.of(random, INPUTS).inputs();
        try (HarnessJob job = new HarnessJob(new EmbeddedRocksDBStateBackend(true), 2)) {
            Delivery.shuffled(log, job, random, 2);
            job.advanceTo(end(log));
            assertSame(job.outputs(), log);
            assertThat(job.timers()).isZero();
        }
    }

    @Test
    void asABoundedJob() {
        List<Logged> log = RandomLog.of(new Random(104), 3 * INPUTS).inputs();
        List<Logged> inputs = new ArrayList<>(log);
        inputs.add(new Logged(end(log), 0, 0, Input.Tick.PLAIN));
        List<JobOutput> outputs = new ArrayList<>();
        BoundedJob.run(inputs.iterator(), outputs::add);
        outputs.removeIf(JobOutput.Progress.class::isInstance);
        assertSame(outputs, log);
    }

    private static long end(List<Logged> log) {
        return log.get(log.size() - 1).timeMillis() + LONG_AFTER;
    }

    private static void assertSame(List<JobOutput> outputs, List<Logged> log) {
        List<String> expected = Model.sortedJson(Model.outputsOf(log));
        List<String> actual = Model.sortedJson(outputs);
        for (int i = 0; i < Math.min(expected.size(), actual.size()); i++) {
            assertThat(actual.get(i)).isEqualTo(expected.get(i));
        }
        assertThat(actual).hasSameSizeAs(expected).hasSizeGreaterThan(INPUTS / 2);
    }
}

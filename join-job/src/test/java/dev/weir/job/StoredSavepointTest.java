package dev.weir.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.job.kafka.KafkaEnds;
import dev.weir.job.support.HarnessJob;
import dev.weir.job.support.Model;
import dev.weir.job.support.ScriptedJob;
import dev.weir.job.support.Timeline;
import dev.weir.kafka.KafkaSettings;
import dev.weir.model.json.Json;
import dev.weir.model.log.JobOutput;
import dev.weir.model.log.Logged;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.flink.runtime.state.hashmap.HashMapStateBackend;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Each folder under stored/ is a savepoint that a release took part-way through log.jsonl, with some inputs still
 * waiting. It must carry on to the model's answers in every later release. When a format changes, add a folder with
 * {@link #main}; never change one.
 */
class StoredSavepointTest {
    private static final Path STORED = Path.of("src/test/resources/stored");
    private static final int HANDLED = 300;
    private static final int FED = 330;

    @ParameterizedTest
    @CsvSource({"v1, 1", "v1, 3"})
    void carriesOnToTheSameAnswers(String version, int parallelism, @TempDir Path scratch) throws Exception {
        List<Logged> log = log();
        List<JobOutput> outputs = new ArrayList<>();
        try (HarnessJob before = new HarnessJob(new HashMapStateBackend(), 1)) {
            for (Logged input : log.subList(0, FED)) {
                before.feed(input);
            }
            before.advanceTo(watermark(log));
            outputs.addAll(before.outputs());
        }
        long end = log.get(log.size() - 1).timeMillis() + Timeline.DAY;
        try (ScriptedJob after =
                new ScriptedJob(scratch, STORED.resolve(version), parallelism, log.subList(FED, log.size()), end)) {
            assertThat(after.outputs()).isNotEmpty();
            outputs.addAll(after.outputs());
        }
        assertThat(Model.sortedJson(outputs)).isEqualTo(Model.sortedJson(Model.outputsOf(log)));
    }

    /** State is found by uid, and the savepoints above do not hold Kafka's ends. */
    @Test
    void theLiveJobKeepsItsUids() {
        KafkaSettings kafka = new KafkaSettings(Map.of(KafkaSettings.BOOTSTRAP_SERVERS, "localhost:9092"));
        StreamExecutionEnvironment flink = new StreamExecutionEnvironment().setParallelism(1);
        KafkaEnds.write(Pipeline.of(KafkaEnds.inputs(flink, kafka, 1)), kafka);
        assertThat(flink.getStreamGraph().getStreamNodes())
                .extracting(StreamNode::getTransformationUID)
                .contains("inputs", "clocks", "admission", "entities", "gathering", "enriched");
    }

    /** Takes the new folder's name. */
    public static void main(String[] args) throws Exception {
        List<Logged> log = log();
        Path scratch = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "savepoint");
        try (ScriptedJob job = new ScriptedJob(scratch, null, 1, log.subList(0, FED), watermark(log))) {
            Files.move(job.savepoint(scratch), STORED.resolve(args[0]));
        }
    }

    private static long watermark(List<Logged> log) {
        return log.get(HANDLED).timeMillis() - 1;
    }

    private static List<Logged> log() throws IOException {
        return Files.readAllLines(STORED.resolve("log.jsonl")).stream()
                .map(line -> Json.read(line.getBytes(UTF_8), Logged.class))
                .toList();
    }
}

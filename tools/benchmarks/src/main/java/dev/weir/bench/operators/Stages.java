package dev.weir.bench.operators;

import dev.weir.job.runtime.TimeOrderedOperator;
import dev.weir.job.runtime.message.Body;
import dev.weir.job.runtime.message.Message;
import dev.weir.job.stage.admit.AdmissionOperator;
import dev.weir.job.stage.entity.EntityOperator;
import dev.weir.job.stage.gather.GatheringOperator;
import dev.weir.model.log.Input;
import dev.weir.model.log.JobOutput;
import dev.weir.model.log.Logged;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.checkpoint.SnapshotType;
import org.apache.flink.runtime.state.storage.FileSystemCheckpointStorage;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.util.KeyedOneInputStreamOperatorTestHarness;

/** The job's three stages on RocksDB, on this thread and without Kafka. Times are in milliseconds from its start. */
final class Stages implements AutoCloseable {
    private static final long START_MILLIS =
            Instant.parse("2027-01-01T00:00:00Z").toEpochMilli();

    private final List<KeyedOneInputStreamOperatorTestHarness<String, Message, Message>> stages = new ArrayList<>();
    private final List<Message> between = new ArrayList<>();
    private long offset;

    Stages(Path scratch) throws Exception {
        for (TimeOrderedOperator operator : List.of(
                new AdmissionOperator(),
                new EntityOperator(EntityOperator.LIVE_CACHE_BYTES),
                new GatheringOperator(GatheringOperator.HEAP_BYTES))) {
            var stage = new KeyedOneInputStreamOperatorTestHarness<String, Message, Message>(
                    operator, Message::key, Types.STRING);
            stage.setCheckpointStorage(new FileSystemCheckpointStorage(scratch.toUri()));
            Harnesses.open(stage, between::add);
            stages.add(stage);
        }
    }

    Message message(long atMillis, Input input) {
        return Message.of(new Logged(START_MILLIS + atMillis, 0, offset++, input));
    }

    /** Returns the facts that come of it. */
    List<Body.Result> handle(List<Message> inputs, long upToMillis) throws Exception {
        List<Message> messages = inputs;
        for (var stage : stages) {
            for (Message message : messages) {
                stage.processElement(new StreamRecord<>(message));
            }
            stage.processWatermark(new Watermark(START_MILLIS + upToMillis));
            messages = List.copyOf(between);
            between.clear();
        }
        List<Body.Result> facts = new ArrayList<>();
        for (Message message : messages) {
            if (message.body() instanceof Body.Result result && result.output() instanceof JobOutput.Facts) {
                facts.add(result);
            }
        }
        return facts;
    }

    long stateBytes(long checkpointId, SnapshotType type) throws Exception {
        long bytes = 0;
        for (var stage : stages) {
            stage.prepareSnapshotPreBarrier(checkpointId);
            bytes += stage.snapshotWithLocalState(checkpointId, 0, type)
                    .getJobManagerOwnedState()
                    .getStateSize();
        }
        return bytes;
    }

    @Override
    public void close() throws Exception {
        for (var stage : stages) {
            stage.close();
        }
    }
}

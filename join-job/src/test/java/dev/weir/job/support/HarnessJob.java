package dev.weir.job.support;

import dev.weir.job.runtime.BytesType;
import dev.weir.job.runtime.TimeOrderedOperator;
import dev.weir.job.runtime.message.Body;
import dev.weir.job.runtime.message.Message;
import dev.weir.job.runtime.message.MessageCodec;
import dev.weir.job.stage.admit.AdmissionOperator;
import dev.weir.job.stage.entity.EntityOperator;
import dev.weir.job.stage.gather.GatheringOperator;
import dev.weir.model.log.JobOutput;
import dev.weir.model.log.Logged;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.runtime.state.SharedStateRegistry;
import org.apache.flink.runtime.state.SharedStateRegistryImpl;
import org.apache.flink.runtime.state.StateBackend;
import org.apache.flink.runtime.state.hashmap.HashMapStateBackend;
import org.apache.flink.runtime.state.storage.JobManagerCheckpointStorage;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.util.AbstractStreamOperatorTestHarness;
import org.apache.flink.streaming.util.KeyedOneInputStreamOperatorTestHarness;

/** The production operators in Flink's test harnesses, at any parallelism, stepped by hand. */
public final class HarnessJob implements AutoCloseable {
    private static final int KEY_GROUPS = 12;
    /** So small that entries are evicted all the time. */
    private static final int CACHE_BYTES = 20_000;

    /** Room for a few events, so that some are on the heap and some in keyed state. */
    private static final int OPEN_EVENTS_BYTES = 5_000;

    private static final int MAX_SNAPSHOT_BYTES = 64 << 20;
    private static final List<Supplier<TimeOrderedOperator>> OPERATORS = List.of(
            AdmissionOperator::new,
            () -> new EntityOperator(CACHE_BYTES),
            () -> new GatheringOperator(OPEN_EVENTS_BYTES));

    private final StateBackend backend;
    private final List<List<KeyedOneInputStreamOperatorTestHarness<String, Message, Message>>> stages =
            new ArrayList<>();
    private final List<JobOutput> outputs = new ArrayList<>();

    /** As in the coordinator: an incremental checkpoint only names the files that an earlier one has. */
    private final SharedStateRegistry sharedFiles = new SharedStateRegistryImpl();

    private int parallelism;
    private long checkpoints;

    public HarnessJob(StateBackend backend, int parallelism) throws Exception {
        this.backend = backend;
        start(parallelism, List.of());
    }

    /** Everything in the timeline, with every interval closed. */
    public static List<JobOutput> run(Timeline timeline) throws Exception {
        try (HarnessJob job = new HarnessJob(new HashMapStateBackend(), 1)) {
            List<Logged> inputs = timeline.inputs();
            for (Logged input : inputs) {
                job.feed(input);
            }
            job.advanceTo(inputs.get(inputs.size() - 1).timeMillis() + Timeline.DAY);
            return job.outputs();
        }
    }

    public void feed(Logged input) throws Exception {
        send(0, Message.of(input));
        flow(0);
    }

    public void advanceTo(long watermark) throws Exception {
        for (int stage = 0; stage < stages.size(); stage++) {
            for (var subtask : stages.get(stage)) {
                subtask.processWatermark(new Watermark(watermark));
            }
            flow(stage);
        }
    }

    /** Takes a checkpoint, and goes on from it with new operators. */
    public void restore(int newParallelism) throws Exception {
        List<OperatorSubtaskState> states = new ArrayList<>();
        checkpoints++;
        for (var stage : stages) {
            List<OperatorSubtaskState> parts = new ArrayList<>();
            for (var subtask : stage) {
                subtask.prepareSnapshotPreBarrier(checkpoints);
                OperatorSubtaskState part = subtask.snapshot(checkpoints, 0);
                part.registerSharedStates(sharedFiles, checkpoints);
                parts.add(part);
            }
            states.add(AbstractStreamOperatorTestHarness.repackageState(parts.toArray(OperatorSubtaskState[]::new)));
        }
        stop();
        start(newParallelism, states);
    }

    /** Without the progress reports. */
    public List<JobOutput> outputs() {
        return outputs;
    }

    public int timers() {
        return stages.stream()
                .flatMap(List::stream)
                .mapToInt(s -> s.numEventTimeTimers())
                .sum();
    }

    /** On the heap backend only. */
    public int stateEntries() throws Exception {
        for (var stage : stages) {
            for (var subtask : stage) {
                subtask.prepareSnapshotPreBarrier(++checkpoints);
            }
        }
        return stages.stream()
                .flatMap(List::stream)
                .mapToInt(s -> s.numKeyedStateEntries())
                .sum();
    }

    /** The entities that have any state, on the heap backend. */
    public Set<String> entityKeys() throws Exception {
        Set<String> keys = new TreeSet<>();
        for (var subtask : stages.get(1)) {
            subtask.prepareSnapshotPreBarrier(++checkpoints);
            for (String name : List.of("values", "lists", "tables")) {
                try (Stream<Tuple2<String, Object>> found =
                        subtask.getOperator().<String>getKeyedStateBackend().getKeysAndNamespaces(name)) {
                    found.forEach(entry -> keys.add(entry.f0));
                }
            }
        }
        return keys;
    }

    @Override
    public void close() throws Exception {
        stop();
    }

    private void start(int newParallelism, List<OperatorSubtaskState> states) throws Exception {
        for (int stage = 0; stage < OPERATORS.size(); stage++) {
            List<KeyedOneInputStreamOperatorTestHarness<String, Message, Message>> subtasks = new ArrayList<>();
            for (int index = 0; index < newParallelism; index++) {
                var subtask = new KeyedOneInputStreamOperatorTestHarness<String, Message, Message>(
                        OPERATORS.get(stage).get(), Message::key, Types.STRING, KEY_GROUPS, newParallelism, index);
                subtask.setStateBackend(backend);
                subtask.setCheckpointStorage(new JobManagerCheckpointStorage(MAX_SNAPSHOT_BYTES));
                subtask.setup(BytesType.MESSAGES.createSerializer(null));
                if (!states.isEmpty()) {
                    subtask.initializeState(AbstractStreamOperatorTestHarness.repartitionOperatorState(
                            states.get(stage), KEY_GROUPS, parallelism, newParallelism, index));
                }
                subtask.open();
                subtasks.add(subtask);
            }
            stages.add(subtasks);
        }
        parallelism = newParallelism;
    }

    private void stop() throws Exception {
        for (var stage : stages) {
            for (var subtask : stage) {
                subtask.close();
            }
        }
        stages.clear();
    }

    private void send(int stage, Message message) throws Exception {
        Message sent = parallelism == 1 ? message : MessageCodec.read(MessageCodec.write(message));
        int owner = KeyGroupRangeAssignment.assignKeyToParallelOperator(sent.key(), KEY_GROUPS, parallelism);
        for (int index = 0; index < parallelism; index++) {
            if (index == owner || sent.shared()) {
                stages.get(stage).get(index).processElement(new StreamRecord<>(sent));
            }
        }
    }

    private void flow(int from) throws Exception {
        for (int stage = from; stage < stages.size(); stage++) {
            for (var subtask : stages.get(stage)) {
                List<Message> emitted = subtask.extractOutputValues();
                subtask.getOutput().clear();
                for (Message message : emitted) {
                    if (stage + 1 < stages.size()) {
                        send(stage + 1, message);
                    } else if (message.body() instanceof Body.Result result
                            && !(result.output() instanceof JobOutput.Progress)) {
                        outputs.add(result.output());
                    }
                }
            }
        }
    }
}

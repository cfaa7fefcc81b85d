package dev.weir.job.gather;

import dev.weir.job.gather.OpenEvents.Open;
import dev.weir.job.message.Message;
import dev.weir.job.message.Stop;
import dev.weir.job.order.Stage;
import dev.weir.job.order.TimeOrderedOperator;
import dev.weir.job.state.Decoder;
import dev.weir.job.state.Encoder;
import dev.weir.model.log.JobOutput.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.flink.api.common.TaskInfo;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataInputViewStreamWrapper;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.runtime.state.KeyGroupStatePartitionStreamProvider;
import org.apache.flink.runtime.state.KeyedStateCheckpointOutputStream;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;

/**
 * Runs {@link Gathering}. Its {@link OpenEvents} go into each checkpoint as raw keyed state, which is split by key group
 * and so rescales. As the last stage, it also reports how far the job has come.
 */
@SuppressWarnings("NullAway.Init") // Flink fills an operator through initializeState and open.
public final class GatheringOperator extends TimeOrderedOperator {
    private static final long serialVersionUID = 1L;

    /** Five seconds of about 10,000 payments a second. A checkpoint writes it out while decisions wait. */
    public static final long HEAP_BYTES = 64 << 20;

    private static final BytePrimitiveArraySerializer BYTES = BytePrimitiveArraySerializer.INSTANCE;
    private static final int BUFFER_BYTES = 64 << 10;

    private final long heapBytes;
    private long nextReportMillis = Long.MIN_VALUE;
    private transient OpenEvents onHeap;
    private transient Gathering gathering;
    private transient List<Open> restored;

    public GatheringOperator(long heapBytes) {
        super(Stop.GATHERING, 0);
        this.heapBytes = heapBytes;
    }

    @Override
    protected boolean isUsingCustomRawKeyedState() {
        return true;
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        super.initializeState(context);
        onHeap = new OpenEvents(heapBytes);
        gathering = new Gathering(onHeap);
        restored = new ArrayList<>();
        for (KeyGroupStatePartitionStreamProvider group : context.getRawKeyedStateInputs()) {
            DataInputView in = new DataInputViewStreamWrapper(group.getStream());
            for (int left = new Decoder(BYTES.deserialize(in)).integer(); left > 0; left--) {
                restored.add(Open.read(BYTES.deserialize(in)));
            }
        }
    }

    @Override
    public void open() throws Exception {
        super.open();
        restored.forEach(open -> gathering.keep(open, stateOf(open.key())));
        restored = List.of();
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        super.snapshotState(context);
        if (onHeap.all().isEmpty()) {
            return;
        }
        int groups = getRuntimeContext().getTaskInfo().getMaxNumberOfParallelSubtasks();
        Map<Integer, List<Open>> byGroup = onHeap.all().stream()
                .collect(Collectors.groupingBy(open -> KeyGroupRangeAssignment.assignToKeyGroup(open.key(), groups)));
        KeyedStateCheckpointOutputStream stream = context.getRawKeyedOperatorStateOutput();
        DataOutputSerializer out = new DataOutputSerializer(BUFFER_BYTES);
        for (int group : stream.getKeyGroupList()) {
            List<Open> events = byGroup.getOrDefault(group, List.of());
            out.clear();
            BYTES.serialize(new Encoder().number(events.size()).done(), out);
            for (Open open : events) {
                BYTES.serialize(open.bytes(), out);
            }
            stream.startNewKeyGroup(group);
            stream.write(out.getSharedBuffer(), 0, out.length());
        }
    }

    @Override
    protected Stage newStage() {
        return gathering;
    }

    @Override
    protected void timeReaches(long timeMillis) {
        gathering.closeUpTo(timeMillis - 1, this::emit);
    }

    @Override
    protected void handledUpTo(long timeMillis) {
        gathering.closeUpTo(timeMillis, this::emit);
        if (timeMillis >= nextReportMillis) {
            nextReportMillis = timeMillis + Progress.STEP_MILLIS;
            TaskInfo task = getRuntimeContext().getTaskInfo();
            int subtask = task.getIndexOfThisSubtask();
            Progress progress = new Progress(subtask, task.getNumberOfParallelSubtasks(), timeMillis);
            emit(Message.result("progress-" + subtask, timeMillis, progress));
        }
    }
}

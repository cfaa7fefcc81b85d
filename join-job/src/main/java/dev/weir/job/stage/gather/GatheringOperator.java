package dev.weir.job.stage.gather;

import dev.weir.job.runtime.Stage;
import dev.weir.job.runtime.TimeOrderedOperator;
import dev.weir.job.runtime.message.Message;
import dev.weir.job.runtime.message.StageName;
import dev.weir.job.stage.gather.OpenEvents.Open;
import dev.weir.model.log.JobOutput.Progress;
import java.util.List;
import org.apache.flink.api.common.TaskInfo;
import org.apache.flink.runtime.checkpoint.CheckpointOptions;
import org.apache.flink.runtime.state.CheckpointStreamFactory;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.streaming.api.operators.OperatorSnapshotFutures;

/**
 * Runs {@link Gathering}, and puts its {@link OpenEvents} into each checkpoint. As the last stage, it also reports how
 * far the job has come.
 */
@SuppressWarnings("NullAway.Init") // Flink fills an operator through initializeState and open.
public final class GatheringOperator extends TimeOrderedOperator {
    private static final long serialVersionUID = 1L;

    /** Five seconds of about 10,000 payments a second. */
    public static final long HEAP_BYTES = 64 << 20;

    private final long heapBytes;
    private long nextReportMillis = Long.MIN_VALUE;
    private transient OpenEvents onHeap;
    private transient Gathering gathering;
    private transient List<Open> restored;

    public GatheringOperator(long heapBytes) {
        super(StageName.GATHERING, 0);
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
        restored = OpenEventsSnapshot.read(context.getRawKeyedStateInputs());
    }

    @Override
    public void open() throws Exception {
        super.open();
        restored.forEach(open -> gathering.keep(open, stateOf(open.key())));
        restored = List.of();
    }

    @Override
    public OperatorSnapshotFutures snapshotState(
            long checkpointId, long timestamp, CheckpointOptions options, CheckpointStreamFactory streams)
            throws Exception {
        OperatorSnapshotFutures snapshot = super.snapshotState(checkpointId, timestamp, options, streams);
        int groups = getRuntimeContext().getTaskInfo().getMaxNumberOfParallelSubtasks();
        snapshot.setKeyedStateRawFuture(new OpenEventsSnapshot(onHeap.copy(), ownKeyGroups(), groups, streams)
                .toAsyncSnapshotFutureTask(getContainingTask().getCancelables()));
        return snapshot;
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
            emit(Message.result(Progress.KEY_PREFIX + subtask, timeMillis, progress));
        }
    }
}

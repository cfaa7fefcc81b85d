package dev.weir.job.gather;

import dev.weir.job.message.Message;
import dev.weir.job.message.Stop;
import dev.weir.job.order.Stage;
import dev.weir.job.order.TimeOrderedOperator;
import dev.weir.model.log.JobOutput.Progress;
import org.apache.flink.api.common.TaskInfo;

/** Runs {@link Gathering}. As the last stage, it also reports how far the job has come. */
public final class GatheringOperator extends TimeOrderedOperator {
    private static final long serialVersionUID = 1L;

    private long nextReportMillis = Long.MIN_VALUE;

    public GatheringOperator() {
        super(Stop.GATHERING, 0);
    }

    @Override
    protected Stage newStage() {
        return new Gathering();
    }

    @Override
    protected void handledUpTo(long timeMillis) {
        if (timeMillis >= nextReportMillis) {
            nextReportMillis = timeMillis + Progress.STEP_MILLIS;
            TaskInfo task = getRuntimeContext().getTaskInfo();
            int subtask = task.getIndexOfThisSubtask();
            Progress progress = new Progress(subtask, task.getNumberOfParallelSubtasks(), timeMillis);
            emit(Message.result("progress-" + subtask, timeMillis, progress));
        }
    }
}

package dev.weir.job.stage.admit;

import dev.weir.job.runtime.Stage;
import dev.weir.job.runtime.TimeOrderedOperator;
import dev.weir.job.runtime.message.Message;
import dev.weir.job.runtime.message.StageName;
import dev.weir.job.runtime.state.SharedStore;
import org.apache.flink.api.common.state.BroadcastState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.FlinkRuntimeException;

/**
 * Runs {@link Admission}, with {@link SharedReference} in broadcast state. Checkpoints are aligned, so at a barrier
 * every subtask has had the same changes and the same watermark, and any copy of that state serves a new subtask.
 */
@SuppressWarnings("NullAway.Init") // Flink fills an operator through initializeState and open.
public final class AdmissionOperator extends TimeOrderedOperator {
    private static final long serialVersionUID = 1L;

    private transient SharedReference shared;

    public AdmissionOperator() {
        super(StageName.ADMISSION, 0);
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        super.initializeState(context);
        BroadcastState<String, byte[]> stored = context.getOperatorStateStore()
                .getBroadcastState(new MapStateDescriptor<>(
                        "shared", StringSerializer.INSTANCE, BytePrimitiveArraySerializer.INSTANCE));
        shared = new SharedReference(new BroadcastStore(stored), stored.immutableEntries());
    }

    @Override
    public void processElement(StreamRecord<Message> element) throws Exception {
        if (element.getValue().shared()) {
            shared.expect(element.getValue());
        } else {
            super.processElement(element);
        }
    }

    @Override
    protected Stage newStage() {
        return new Admission(shared);
    }

    @Override
    protected void timeReaches(long timeMillis) {
        shared.advanceTo(timeMillis);
    }

    private record BroadcastStore(BroadcastState<String, byte[]> state) implements SharedStore {
        @Override
        public void put(String name, byte[] value) {
            try {
                state.put(name, value);
            } catch (Exception e) {
                throw new FlinkRuntimeException("cannot write job state", e);
            }
        }

        @Override
        public void remove(String name) {
            try {
                state.remove(name);
            } catch (Exception e) {
                throw new FlinkRuntimeException("cannot write job state", e);
            }
        }
    }
}

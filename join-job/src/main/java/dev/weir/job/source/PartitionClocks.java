package dev.weir.job.source;

import dev.weir.job.runtime.message.Body;
import dev.weir.job.runtime.message.Message;
import dev.weir.job.runtime.state.Decoder;
import dev.weir.job.runtime.state.Encoder;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.api.common.functions.RichFlatMapFunction;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.metrics.Counter;
import org.apache.flink.runtime.state.FunctionInitializationContext;
import org.apache.flink.runtime.state.FunctionSnapshotContext;
import org.apache.flink.streaming.api.checkpoint.CheckpointedFunction;
import org.apache.flink.util.Collector;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Gives each record the highest stamp so far in its partition, so that time never steps back, and drops the ticks.
 * Every subtask restores every partition's clock, as it cannot know which it will be given.
 */
@SuppressWarnings("NullAway.Init") // Flink fills a function through initializeState.
final class PartitionClocks extends RichFlatMapFunction<Fetched, Message> implements CheckpointedFunction {
    private static final long serialVersionUID = 1L;
    private static final Logger LOG = LoggerFactory.getLogger(PartitionClocks.class);

    private record Partition(String topic, int number) {}

    private transient Map<Partition, Long> clocks;
    private transient ListState<byte[]> stored;
    private transient Counter steppedBack;
    private transient Counter deadLetters;

    @Override
    public void initializeState(FunctionInitializationContext context) throws Exception {
        stored = context.getOperatorStateStore()
                .getUnionListState(new ListStateDescriptor<>("clocks", BytePrimitiveArraySerializer.INSTANCE));
        clocks = new HashMap<>();
        for (byte[] clock : stored.get()) {
            Decoder in = new Decoder(clock);
            clocks.merge(new Partition(in.text(), in.integer()), in.number(), Math::max);
        }
        steppedBack = getRuntimeContext().getMetricGroup().counter("steppedBackRecords");
        deadLetters = getRuntimeContext().getMetricGroup().counter("deadLetters");
    }

    @Override
    public void flatMap(Fetched record, Collector<Message> out) {
        long timeMillis =
                clocks.merge(new Partition(record.topic(), record.partition()), record.stampMillis(), Math::max);
        Message message = record.message();
        if (message == null) {
            return;
        }
        if (message.body() instanceof Body.Unreadable unreadable) {
            deadLetters.inc();
            LOG.warn("Dead letter at {}: {}", message.key(), unreadable.letter().cause());
        }
        if (timeMillis > record.stampMillis()) {
            steppedBack.inc();
            message = message.at(timeMillis);
        }
        out.collect(message);
    }

    @Override
    public void snapshotState(FunctionSnapshotContext context) throws Exception {
        stored.update(clocks.entrySet().stream()
                .map(clock -> new Encoder()
                        .text(clock.getKey().topic())
                        .number(clock.getKey().number())
                        .number(clock.getValue())
                        .done())
                .toList());
    }
}

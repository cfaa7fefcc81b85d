package dev.weir.job.launch;

import dev.weir.job.runtime.message.Message;
import dev.weir.model.log.Input;
import dev.weir.model.log.Logged;
import java.util.List;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** Given the id of an {@link Exchange}, emits all its inputs, with a watermark after each batch. */
final class ExchangeSource extends AbstractStreamOperator<Message> implements OneInputStreamOperator<Long, Message> {
    private static final long serialVersionUID = 1L;

    @Override
    public void processElement(StreamRecord<Long> exchangeId) throws InterruptedException {
        Exchange exchange = Exchange.withId(exchangeId.getValue());
        for (List<Logged> batch = exchange.takeBatch(); !batch.isEmpty(); batch = exchange.takeBatch()) {
            for (Logged logged : batch) {
                if (!(logged.input() instanceof Input.Tick)) {
                    output.collect(new StreamRecord<>(Message.of(logged)));
                }
            }
            output.emitWatermark(new Watermark(batch.get(batch.size() - 1).timeMillis() - 1));
        }
    }
}

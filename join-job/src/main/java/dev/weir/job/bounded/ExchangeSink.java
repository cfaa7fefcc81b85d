package dev.weir.job.bounded;

import dev.weir.job.message.Body;
import dev.weir.job.message.Message;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.WriterInitContext;

/** Gives the job's results to an {@link Exchange}. */
public record ExchangeSink(long exchangeId) implements Sink<Message> {
    @Override
    public SinkWriter<Message> createWriter(WriterInitContext context) {
        Exchange exchange = Exchange.withId(exchangeId);
        return new SinkWriter<>() {
            @Override
            public void write(Message message, SinkWriter.Context unused) {
                exchange.give(((Body.Result) message.body()).output());
            }

            @Override
            public void flush(boolean endOfInput) {}

            @Override
            public void close() {}
        };
    }
}

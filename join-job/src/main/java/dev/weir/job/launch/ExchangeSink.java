package dev.weir.job.launch;

import dev.weir.job.runtime.message.Body;
import dev.weir.job.runtime.message.Message;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.WriterInitContext;

/** Gives the job's results to an {@link Exchange}. */
record ExchangeSink(long exchangeId) implements Sink<Message> {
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

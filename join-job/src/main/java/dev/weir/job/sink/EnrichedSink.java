package dev.weir.job.sink;

import dev.weir.job.Pipeline;
import dev.weir.job.runtime.message.Message;
import dev.weir.kafka.KafkaSettings;
import java.util.List;
import java.util.Properties;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** The live job's sink. At least once is enough: a record written again is the same record, and its readers keep the first. */
public final class EnrichedSink implements Sink<Message> {
    private static final long serialVersionUID = 1L;

    private final Properties client;

    private EnrichedSink(Properties client) {
        this.client = client;
    }

    public static void write(DataStream<Message> results, KafkaSettings kafka) {
        Properties reading = KafkaSettings.asProperties(kafka.consumerProperties());
        results.filter(new Handover(isOwn -> Published.read(reading, isOwn)))
                .name("handover")
                .uid(Pipeline.uid("handover"))
                .sinkTo(new EnrichedSink(KafkaSettings.asProperties(kafka.producerProperties())))
                .name("enriched")
                .uid(Pipeline.uid("enriched"));
    }

    @Override
    public SinkWriter<Message> createWriter(WriterInitContext context) {
        Object run =
                List.of(context.getJobInfo().getJobId(), context.getTaskInfo().getAttemptNumber());
        return new EnrichedWriter(SharedProducer.join(
                run, () -> new KafkaProducer<>(client, new ByteArraySerializer(), new ByteArraySerializer())));
    }
}

package dev.weir.job.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.job.Pipeline;
import dev.weir.job.runtime.message.Body;
import dev.weir.job.runtime.message.Message;
import dev.weir.kafka.KafkaSettings;
import dev.weir.model.log.Topic;
import dev.weir.model.log.Wire;
import java.util.Properties;
import org.apache.flink.connector.base.DeliveryGuarantee;
import org.apache.flink.connector.kafka.sink.KafkaSink;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.kafka.clients.producer.ProducerRecord;

/** The live job's sink. */
public final class EnrichedSink {
    private EnrichedSink() {}

    /** At least once is enough: a record written again is the same record, and its readers keep the first. */
    public static void write(DataStream<Message> results, KafkaSettings kafka) {
        Properties reading = KafkaSettings.asProperties(kafka.consumerProperties());
        results.filter(new Handover(isOwn -> Published.read(reading, isOwn)))
                .name("handover")
                .uid(Pipeline.uid("handover"))
                .sinkTo(KafkaSink.<Message>builder()
                        .setKafkaProducerConfig(KafkaSettings.asProperties(kafka.producerProperties()))
                        .setDeliveryGuarantee(DeliveryGuarantee.AT_LEAST_ONCE)
                        .setRecordSerializer((message, context, timestamp) -> record(message))
                        .build())
                .name("enriched")
                .uid(Pipeline.uid("enriched"));
    }

    private static ProducerRecord<byte[], byte[]> record(Message message) {
        byte[] key = message.key().getBytes(UTF_8);
        return message.body() instanceof Body.Unreadable unreadable
                ? new ProducerRecord<>(Topic.DEAD_LETTERS.topicName(), key, Wire.write(unreadable.letter()))
                : new ProducerRecord<>(Topic.ENRICHED.topicName(), key, ((Body.Result) message.body()).wireBytes());
    }
}

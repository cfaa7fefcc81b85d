package dev.weir.job.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.job.Pipeline;
import dev.weir.job.message.Body;
import dev.weir.job.message.Message;
import dev.weir.job.order.BytesType;
import dev.weir.kafka.KafkaSettings;
import dev.weir.model.log.ClearCards;
import dev.weir.model.log.Topic;
import dev.weir.model.log.Wire;
import java.util.Map;
import java.util.Properties;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.connector.base.DeliveryGuarantee;
import org.apache.flink.connector.kafka.sink.KafkaSink;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.connector.kafka.source.enumerator.initializer.OffsetsInitializer;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;

/** The live job's source and sink. */
public final class KafkaEnds {
    private static final String PARTITION_DISCOVERY_MILLIS = "5000";

    /** Longer than the slowest beat of ticks, so that an idle job makes no empty fetches. */
    private static final String FETCH_WAIT_MILLIS = "2000";

    private KafkaEnds() {}

    /** No more readers than the events topic has partitions: a reader with none would hold time back for ever. */
    public static DataStream<Message> inputs(
            StreamExecutionEnvironment environment, KafkaSettings kafka, ClearCards cards, int eventPartitions) {
        KafkaSource<Fetched> source = KafkaSource.<Fetched>builder()
                .setProperties(properties(kafka.consumerProperties()))
                .setProperty("partition.discovery.interval.ms", PARTITION_DISCOVERY_MILLIS)
                .setProperty(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, FETCH_WAIT_MILLIS)
                .setClientIdPrefix("weir-join-job")
                .setTopics(Topic.INPUTS.stream().map(Topic::topicName).toList())
                .setStartingOffsets(OffsetsInitializer.earliest())
                .setDeserializer(new RecordReader(cards))
                .build();
        int readers = Math.min(environment.getParallelism(), eventPartitions);
        return environment
                .fromSource(source, WatermarkStrategy.forGenerator(context -> new StampWatermarks()), "inputs")
                .uid(Pipeline.uid("inputs"))
                .setParallelism(readers)
                .flatMap(new PartitionClocks(), BytesType.MESSAGES)
                .name("clocks")
                .uid(Pipeline.uid("clocks"))
                .setParallelism(readers);
    }

    /** At least once is enough: a record written again is the same record, and its readers keep the first. */
    public static void write(DataStream<Message> results, KafkaSettings kafka) {
        Properties reading = properties(kafka.consumerProperties());
        results.filter(new Handover(isOwn -> Published.read(reading, isOwn)))
                .name("handover")
                .uid(Pipeline.uid("handover"))
                .sinkTo(KafkaSink.<Message>builder()
                        .setKafkaProducerConfig(properties(kafka.producerProperties()))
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

    private static Properties properties(Map<String, String> settings) {
        Properties properties = new Properties();
        properties.putAll(settings);
        return properties;
    }
}

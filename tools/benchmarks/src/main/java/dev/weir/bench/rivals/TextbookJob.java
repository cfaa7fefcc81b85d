package dev.weir.bench.rivals;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.bench.load.Velocity;
import dev.weir.job.launch.FlinkSettings;
import dev.weir.kafka.KafkaSettings;
import dev.weir.model.json.Json;
import dev.weir.model.log.Topic;
import dev.weir.model.log.UnreadableRecordException;
import dev.weir.model.log.Wire;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.connector.base.DeliveryGuarantee;
import org.apache.flink.connector.kafka.sink.KafkaSink;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.connector.kafka.source.reader.deserializer.KafkaRecordDeserializationSchema;
import org.apache.flink.state.rocksdb.RocksDBOptions;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.util.Collector;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;

/** The job that Flink's manual leads to. It has Weir's RocksDB, checkpoint and Kafka settings. */
public final class TextbookJob {
    public enum Variant {
        /** intervalJoin, with periodic watermarks, a second of idleness and Flink's own buffer timeout. */
        DEFAULT_TIMING,
        /** intervalJoin, with a watermark for each record or tick, and Weir's buffer timeout. */
        TUNED,
        /** As tuned, but joined in tumbling windows. */
        TUMBLING
    }

    private TextbookJob() {}

    public static void main(String[] args) throws Exception {
        Variant variant = Variant.valueOf(args[0]);
        KafkaSettings kafka = new KafkaSettings(System.getenv());
        StreamExecutionEnvironment flink = StreamExecutionEnvironment.createLocalEnvironment(1, settings(variant));
        DataStream<Seen> events = read(flink, kafka, Topic.EVENTS, variant);
        DataStream<Seen> fingerprints = read(flink, kafka, Topic.FINGERPRINTS, variant)
                .filter(seen -> !seen.deviceId().isEmpty());
        DataStream<Seen> imported =
                events.filter(seen -> seen.key().isEmpty() && !seen.userId().isEmpty());
        join(events.filter(seen -> !seen.key().isEmpty()), fingerprints, variant)
                .union(imported)
                .keyBy(Seen::userId)
                .process(new ScanningVelocity(Velocity.WINDOW_MILLIS))
                .sinkTo(sink(kafka));
        flink.execute();
    }

    private static Configuration settings(Variant variant) {
        Path scratch = Path.of(System.getProperty("java.io.tmpdir"));
        Configuration settings = FlinkSettings.embedded(scratch);
        settings.setString("rest.bind-port", "0");
        settings.setString("execution.checkpointing.dir", "file:" + scratch.resolve("checkpoints"));
        settings.removeConfig(PipelineOptions.MAX_PARALLELISM);
        // Weir's small cache would slow a job whose timers fire all the time.
        settings.removeConfig(RocksDBOptions.ROCKSDB_TIMER_SERVICE_FACTORY_CACHE_SIZE);
        if (variant == Variant.DEFAULT_TIMING) {
            settings.removeConfig(ExecutionOptions.BUFFER_TIMEOUT);
            settings.removeConfig(PipelineOptions.AUTO_WATERMARK_INTERVAL);
        }
        return settings;
    }

    private static DataStream<Seen> join(DataStream<Seen> payments, DataStream<Seen> fingerprints, Variant variant) {
        Duration bound = Duration.ofMillis(PairJoin.BOUND_MILLIS);
        if (variant == Variant.TUMBLING) {
            return payments.join(fingerprints)
                    .where(Seen::deviceId)
                    .equalTo(Seen::deviceId)
                    .window(TumblingEventTimeWindows.of(bound))
                    .apply(Seen::joinedWith, Types.POJO(Seen.class));
        }
        return payments.keyBy(Seen::deviceId)
                .intervalJoin(fingerprints.keyBy(Seen::deviceId))
                .between(bound.negated(), bound)
                .process(new PairJoin());
    }

    private static DataStream<Seen> read(
            StreamExecutionEnvironment flink, KafkaSettings kafka, Topic topic, Variant variant) {
        KafkaSource<Seen> source = KafkaSource.<Seen>builder()
                .setProperties(KafkaSettings.asProperties(kafka.consumerProperties()))
                .setTopics(topic.topicName())
                .setClientIdPrefix(topic.topicName())
                .setDeserializer(new Reader())
                .build();
        WatermarkStrategy<Seen> watermarks = variant == Variant.DEFAULT_TIMING
                ? WatermarkStrategy.<Seen>forMonotonousTimestamps().withIdleness(Duration.ofSeconds(1))
                : WatermarkStrategy.forGenerator(context -> new EachRecord());
        return flink.fromSource(source, watermarks, topic.topicName());
    }

    private static KafkaSink<ScanningVelocity.Counted> sink(KafkaSettings kafka) {
        return KafkaSink.<ScanningVelocity.Counted>builder()
                .setKafkaProducerConfig(KafkaSettings.asProperties(kafka.producerProperties()))
                .setDeliveryGuarantee(DeliveryGuarantee.AT_LEAST_ONCE)
                .setRecordSerializer((counted, context, time) -> new ProducerRecord<>(
                        Topic.ENRICHED.topicName(), counted.key().getBytes(UTF_8), Json.bytes(counted)))
                .build();
    }

    private static final class Reader implements KafkaRecordDeserializationSchema<Seen> {
        private static final long serialVersionUID = 1L;

        @Override
        public void deserialize(ConsumerRecord<byte[], byte[]> record, Collector<Seen> out) throws IOException {
            try {
                out.collect(Seen.of(record.timestamp(), Wire.readInput(record.value())));
            } catch (UnreadableRecordException e) {
                throw new IOException(e);
            }
        }

        @Override
        public TypeInformation<Seen> getProducedType() {
            return Types.POJO(Seen.class);
        }
    }

    private static final class EachRecord implements WatermarkGenerator<Seen> {
        @Override
        public void onEvent(Seen seen, long appendTimeMillis, WatermarkOutput output) {
            output.emitWatermark(new Watermark(appendTimeMillis - 1));
        }

        @Override
        public void onPeriodicEmit(WatermarkOutput output) {}
    }
}

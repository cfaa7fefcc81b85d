package dev.weir.alert.log;

import dev.weir.kafka.KafkaSettings;
import dev.weir.kafka.LogGap;
import dev.weir.kit.http.ProblemException;
import dev.weir.model.log.Topic;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/** Reads a topic of one partition from its beginning. Every method blocks. */
@Singleton
public final class TopicScan {
    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final Duration POLL = Duration.ofMillis(100);
    private static final Map<String, String> SETTINGS = Map.of(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, "1");

    private final KafkaSettings kafka;

    TopicScan(KafkaSettings kafka) {
        this.kafka = kafka;
    }

    /** The records that it holds now, from before a time, without ticks and tombstones. */
    public void before(long timeMillis, Topic topic, Consumer<ConsumerRecord<String, byte[]>> out) {
        List<TopicPartition> only = List.of(new TopicPartition(topic.topicName(), 0));
        KafkaConsumer<String, byte[]> consumer = kafka.consumer(SETTINGS);
        try {
            consumer.assign(only);
            consumer.seekToBeginning(only);
            long end = consumer.endOffsets(only, PATIENCE).getOrDefault(only.get(0), 0L);
            long heardNanos = System.nanoTime();
            while (consumer.position(only.get(0), PATIENCE) < end) {
                // What retention takes meanwhile is not wanted.
                ConsumerRecords<String, byte[]> records = LogGap.poll(consumer, POLL, gap -> {});
                for (ConsumerRecord<String, byte[]> record : records) {
                    if (record.offset() >= end || record.timestamp() >= timeMillis) {
                        return;
                    }
                    if (record.value() != null && record.value().length > 0) {
                        out.accept(record);
                    }
                }
                heardNanos = records.isEmpty() ? heardNanos : System.nanoTime();
                if (System.nanoTime() - heardNanos > PATIENCE.toNanos()) {
                    throw new KafkaException("no record came");
                }
            }
        } catch (KafkaException e) {
            throw ProblemException.unavailable("kafka_unavailable", "Kafka did not give all of " + topic.topicName());
        } finally {
            consumer.close(CloseOptions.timeout(Duration.ZERO));
        }
    }
}

package dev.weir.alert.webhook.news;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.weir.kafka.KafkaSettings;
import dev.weir.model.log.Topic;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Fetches the records that deliveries point at. A first attempt mostly finds its record in memory. */
@Singleton
final class DecisionFetcher {
    private static final long CACHE_BYTES = 8 << 20;

    /** Small fetches, and a short wait, because the next read queues behind the fetch ahead of this one. */
    private static final Map<String, String> SETTINGS = Map.of(
            ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG, "8192", ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, "1");

    private final KafkaSettings kafka;
    private final Cache<Position, byte[]> fetched = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(CACHE_BYTES)
            .<Position, byte[]>weigher((position, value) -> value.length)
            .build();
    private @Nullable KafkaConsumer<String, byte[]> consumer;

    private record Position(int partition, long offset) {}

    DecisionFetcher(KafkaSettings kafka) {
        this.kafka = kafka;
    }

    /** For a record that a delivery has just been made of. */
    void remember(ConsumerRecord<String, byte[]> record) {
        fetched.put(new Position(record.partition(), record.offset()), record.value());
    }

    /** Empty if Kafka no longer has the record. */
    synchronized Optional<byte[]> at(int partition, long offset) {
        byte[] value = fetched.getIfPresent(new Position(partition, offset));
        if (value == null) {
            for (ConsumerRecord<String, byte[]> record : from(partition, offset)) {
                if (record.value() != null) {
                    remember(record);
                    value = record.offset() == offset ? record.value() : value;
                }
            }
        }
        return Optional.ofNullable(value);
    }

    private ConsumerRecords<String, byte[]> from(int partition, long offset) {
        if (consumer == null) {
            consumer = kafka.consumer(SETTINGS);
        }
        TopicPartition source = new TopicPartition(Topic.DECISIONS.topicName(), partition);
        consumer.assign(List.of(source));
        consumer.seek(source, offset);
        try {
            ConsumerRecords<String, byte[]> records = consumer.poll(TopicReader.TIMEOUT);
            if (records.isEmpty()) {
                throw new TimeoutException("Kafka did not return a decision in time");
            }
            return records;
        } catch (OffsetOutOfRangeException expired) {
            return ConsumerRecords.empty();
        }
    }

    @PreDestroy
    synchronized void close() {
        if (consumer != null) {
            consumer.close(CloseOptions.timeout(Duration.ZERO));
        }
    }
}

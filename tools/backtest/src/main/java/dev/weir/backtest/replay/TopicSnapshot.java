package dev.weir.backtest.replay;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterables;
import com.google.common.collect.Iterators;
import dev.weir.kafka.KafkaSettings;
import dev.weir.model.log.Topic;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Reads topics as far as they reached when it was opened, each partition at its own pace. It joins no group and commits
 * nothing. It holds one poll of each partition at most.
 */
final class TopicSnapshot implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(100);
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final Duration FIRST_CONTACT = Duration.ofSeconds(15);

    /** If retention deletes records during the read, that must be an error and not a silent jump. */
    private static final Map<String, String> CONSUMER = Map.of(
            ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none",
            ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, "20");

    private final KafkaConsumer<String, byte[]> consumer;
    private final List<TopicPartition> partitions;
    private final Map<TopicPartition, Long> starts = new HashMap<>();
    private final Map<TopicPartition, Long> ends;
    private final Map<TopicPartition, Queue<ConsumerRecord<String, byte[]>>> fetched = new HashMap<>();

    private TopicSnapshot(KafkaConsumer<String, byte[]> consumer, List<Topic> topics, long lastRecords) {
        this.consumer = consumer;
        this.partitions = topics.stream()
                .flatMap(topic -> partitionsOf(consumer, topic).stream())
                .toList();
        this.ends = consumer.endOffsets(partitions);
        consumer.assign(partitions);
        consumer.beginningOffsets(partitions).forEach((partition, first) -> {
            long start = Math.max(first, end(partition) - lastRecords);
            starts.put(partition, start);
            consumer.seek(partition, start);
        });
    }

    static TopicSnapshot of(KafkaSettings kafka, List<Topic> topics) {
        return ofLast(kafka, topics, Long.MAX_VALUE);
    }

    /** Only so many records of each partition. */
    static TopicSnapshot ofLast(KafkaSettings kafka, List<Topic> topics, long records) {
        KafkaConsumer<String, byte[]> consumer = kafka.consumer(CONSUMER);
        try {
            return new TopicSnapshot(consumer, topics, records);
        } catch (RuntimeException e) {
            consumer.close();
            throw e;
        }
    }

    List<TopicPartition> partitions() {
        return partitions;
    }

    long start(TopicPartition partition) {
        return requireNonNull(starts.get(partition));
    }

    long end(TopicPartition partition) {
        return requireNonNull(ends.get(partition));
    }

    /** At most: compaction leaves gaps. */
    long size() {
        return partitions.stream()
                .mapToLong(partition -> end(partition) - start(partition))
                .sum();
    }

    /** One partition after another. */
    Iterator<ConsumerRecord<String, byte[]>> records() {
        return Iterators.concat(partitions.stream().map(this::records).iterator());
    }

    /** Of a topic with one partition, of which nothing has been read yet. */
    Iterator<ConsumerRecord<String, byte[]>> recordsFrom(long offset) {
        TopicPartition only = requireNonNull(Iterables.getOnlyElement(partitions));
        consumer.seek(only, Math.max(offset, start(only)));
        return records(only);
    }

    Iterator<ConsumerRecord<String, byte[]>> records(TopicPartition partition) {
        return new AbstractIterator<>() {
            @Override
            protected @Nullable ConsumerRecord<String, byte[]> computeNext() {
                fill(partition);
                ConsumerRecord<String, byte[]> record = queue(partition).poll();
                return record == null ? endOfData() : record;
            }
        };
    }

    @Override
    public void close() {
        consumer.close();
    }

    private void fill(TopicPartition wanted) {
        if (!queue(wanted).isEmpty()) {
            return;
        }
        long beganNanos = System.nanoTime();
        while (isHungry(wanted)) {
            if (System.nanoTime() - beganNanos > PATIENCE.toNanos()) {
                throw new ReplayFailedException("Kafka gives no more records of " + wanted);
            }
            consumer.pause(partitions);
            consumer.resume(partitions.stream().filter(this::isHungry).toList());
            for (ConsumerRecord<String, byte[]> record : consumer.poll(POLL)) {
                TopicPartition partition = new TopicPartition(record.topic(), record.partition());
                if (record.offset() < end(partition)) {
                    queue(partition).add(record);
                }
            }
        }
    }

    private boolean isHungry(TopicPartition partition) {
        return queue(partition).isEmpty() && consumer.position(partition) < end(partition);
    }

    private Queue<ConsumerRecord<String, byte[]>> queue(TopicPartition partition) {
        return fetched.computeIfAbsent(partition, unused -> new ArrayDeque<>());
    }

    private static List<TopicPartition> partitionsOf(KafkaConsumer<?, ?> consumer, Topic topic) {
        List<TopicPartition> partitions = consumer.partitionsFor(topic.topicName(), FIRST_CONTACT).stream()
                .map(info -> new TopicPartition(info.topic(), info.partition()))
                .toList();
        if (partitions.isEmpty()) {
            throw new ReplayFailedException("this Kafka has no topic " + topic.topicName());
        }
        return partitions;
    }
}

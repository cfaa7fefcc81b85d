package dev.weir.alert.webhook.news;

import dev.weir.alert.webhook.endpoint.Subscription;
import dev.weir.alert.webhook.outbox.Lane;
import dev.weir.alert.webhook.outbox.NewsLog;
import dev.weir.kafka.KafkaSettings;
import dev.weir.kafka.LogGap;
import dev.weir.model.log.Topic;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Reads news from a topic. It has no consumer until it is first used. */
final class TopicReader implements NewsLog {
    static final Duration TIMEOUT = Duration.ofSeconds(3);

    /** Records gather for a tenth of a second, so that the reader does not wake for each payment. */
    private static final Map<String, String> SETTINGS = Map.of(
            ConsumerConfig.FETCH_MIN_BYTES_CONFIG, "65536",
            ConsumerConfig.FETCH_MAX_BYTES_CONFIG, "1048576",
            ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, "100",
            ConsumerConfig.METADATA_MAX_AGE_CONFIG, "10000");

    private final KafkaSettings kafka;
    private final Topic topic;
    private final Predicate<Subscription> concerned;
    private final Function<ConsumerRecord<String, byte[]>, List<News>> parser;
    private final LogGap.Listener gaps;
    private @Nullable KafkaConsumer<String, byte[]> consumer;

    TopicReader(
            KafkaSettings kafka,
            Topic topic,
            Predicate<Subscription> concerned,
            Function<ConsumerRecord<String, byte[]>, List<News>> parser,
            LogGap.Listener gaps) {
        this.kafka = kafka;
        this.topic = topic;
        this.concerned = concerned;
        this.parser = parser;
        this.gaps = gaps;
    }

    @Override
    public boolean concerns(Subscription subscription) {
        return concerned.test(subscription);
    }

    @Override
    public List<Lane> lanes() {
        return consumer().partitionsFor(topic.topicName(), TIMEOUT).stream()
                .map(info -> new Lane(topic, info.partition()))
                .toList();
    }

    @Override
    public List<Stretch> read(Map<Lane, Long> from, Duration wait) {
        Map<TopicPartition, Long> starts = new HashMap<>();
        from.forEach((lane, offset) -> starts.put(new TopicPartition(topic.topicName(), lane.partition()), offset));
        seek(starts);
        ConsumerRecords<String, byte[]> records;
        try {
            records = consumer().poll(wait);
        } catch (OffsetOutOfRangeException e) {
            return pastGaps(e.offsetOutOfRangePartitions());
        }
        List<Stretch> stretches = new ArrayList<>();
        starts.forEach((partition, start) -> {
            long until = consumer().position(partition, TIMEOUT);
            if (until > start) {
                List<Entry> entries = records.records(partition).stream()
                        .map(record -> new Entry(record.offset(), () -> parser.apply(record)))
                        .toList();
                stretches.add(new Stretch(new Lane(topic, partition.partition()), start, until, entries));
            }
        });
        return stretches;
    }

    @Override
    public void close() {
        if (consumer != null) {
            consumer.close(CloseOptions.timeout(Duration.ZERO));
        }
    }

    /** A seek throws away what has been fetched ahead, so there is none where the consumer stands already. */
    private void seek(Map<TopicPartition, Long> starts) {
        boolean others = !consumer().assignment().equals(starts.keySet());
        if (others) {
            consumer().assign(starts.keySet());
        }
        starts.forEach((partition, start) -> {
            if (others || consumer().position(partition, TIMEOUT) != start) {
                consumer().seek(partition, start);
            }
        });
    }

    /** An offset outside the topic moves to its nearer end. Kafka's own reset could send everything again. */
    private List<Stretch> pastGaps(Map<TopicPartition, Long> lost) {
        Map<TopicPartition, Long> firsts = consumer().beginningOffsets(lost.keySet(), TIMEOUT);
        Map<TopicPartition, Long> ends = consumer().endOffsets(lost.keySet(), TIMEOUT);
        List<Stretch> stretches = new ArrayList<>();
        lost.forEach((partition, wanted) -> {
            long next = Math.max(
                    firsts.getOrDefault(partition, wanted), Math.min(wanted, ends.getOrDefault(partition, wanted)));
            if (next != wanted) {
                gaps.found(new LogGap(partition, wanted, next));
                stretches.add(new Stretch(new Lane(topic, partition.partition()), wanted, next, List.of()));
            }
        });
        return stretches;
    }

    private KafkaConsumer<String, byte[]> consumer() {
        if (consumer == null) {
            consumer = kafka.consumer(SETTINGS);
        }
        return consumer;
    }
}

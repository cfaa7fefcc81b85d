package dev.weir.index.decision;

import dev.weir.index.follow.Position;
import dev.weir.index.redis.IndexUnavailableException;
import dev.weir.index.redis.Slices;
import dev.weir.kafka.KafkaSettings;
import dev.weir.model.log.Outcome;
import dev.weir.model.log.Topic;
import dev.weir.model.log.UnreadableRecordException;
import dev.weir.model.log.Wire;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Follows pointers into {@link Topic#DECISIONS}, on one thread of its own, with a bounded queue. */
final class DecisionLogReader implements AutoCloseable {
    private static final int MAX_WAITING = 1_000;
    private static final Duration TIMEOUT = Duration.ofSeconds(5);
    private static final Duration POLL = Duration.ofMillis(100);

    private final KafkaSettings kafka;
    private final ExecutorService thread =
            new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(MAX_WAITING), work -> {
                Thread reader = new Thread(work, "weir-decision-reader");
                reader.setDaemon(true);
                return reader;
            });
    private @Nullable KafkaConsumer<String, byte[]> opened;

    DecisionLogReader(KafkaSettings kafka) {
        this.kafka = kafka;
    }

    /** The first of the positions, as many as make a slice. One is empty if Kafka no longer has its record. */
    CompletableFuture<List<Optional<StoredDecision>>> readFirst(List<Position> positions) {
        if (positions.isEmpty()) {
            return CompletableFuture.completedFuture(List.of());
        }
        long deadline = System.nanoTime() + TIMEOUT.toNanos();
        try {
            return CompletableFuture.supplyAsync(() -> fetch(positions, deadline), thread);
        } catch (RejectedExecutionException e) {
            return CompletableFuture.failedFuture(new IndexUnavailableException("too many reads of older decisions"));
        }
    }

    private List<Optional<StoredDecision>> fetch(List<Position> wanted, long deadline) {
        List<Optional<StoredDecision>> found = new ArrayList<>();
        Map<Position, ConsumerRecord<String, byte[]>> lastFetch = new HashMap<>();
        long bytes = 0;
        while (found.size() < wanted.size() && bytes < Slices.MAX_BYTES) {
            Position position = wanted.get(found.size());
            if (!lastFetch.containsKey(position)) {
                lastFetch.clear();
                recordsFrom(position, deadline)
                        .forEach(record -> lastFetch.put(new Position(record.partition(), record.offset()), record));
            }
            Optional<StoredDecision> decision =
                    Optional.ofNullable(lastFetch.get(position)).flatMap(DecisionLogReader::decisionIn);
            bytes += decision.map(one -> one.json().length).orElse(0);
            found.add(decision);
        }
        return found;
    }

    private static Optional<StoredDecision> decisionIn(ConsumerRecord<String, byte[]> record) {
        try {
            return Wire.read(record.value(), Outcome.class) instanceof Outcome.Decided decided
                    ? Optional.of(StoredDecision.of(decided, record))
                    : Optional.empty();
        } catch (UnreadableRecordException e) {
            return Optional.empty();
        }
    }

    private ConsumerRecords<String, byte[]> recordsFrom(Position position, long deadline) {
        TopicPartition partition = new TopicPartition(Topic.DECISIONS.topicName(), position.partition());
        try {
            KafkaConsumer<String, byte[]> consumer = consumer();
            consumer.assign(List.of(partition));
            consumer.seek(partition, position.offset());
            while (deadline - System.nanoTime() > 0) {
                ConsumerRecords<String, byte[]> records = consumer.poll(POLL);
                if (!records.isEmpty()) {
                    return records;
                }
            }
        } catch (OffsetOutOfRangeException expired) {
            return ConsumerRecords.empty();
        } catch (KafkaException e) {
            throw unavailable();
        }
        throw unavailable();
    }

    private KafkaConsumer<String, byte[]> consumer() {
        if (opened == null) {
            // Small fetches, and a short wait, because the next read queues behind the fetch ahead of this one.
            opened = kafka.consumer(Map.of(
                    ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG, "32768",
                    ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, "1"));
        }
        return opened;
    }

    private static IndexUnavailableException unavailable() {
        return new IndexUnavailableException("Kafka did not return an older decision in time");
    }

    @Override
    public void close() {
        thread.execute(() -> {
            if (opened != null) {
                opened.close(CloseOptions.timeout(Duration.ZERO));
            }
        });
        thread.shutdown();
    }
}

package dev.weir.index.follow;

import dev.weir.index.redis.Commands;
import dev.weir.index.redis.IndexUnavailableException;
import dev.weir.index.redis.RedisStore;
import dev.weir.kafka.LogGap;
import dev.weir.model.log.DeadLetter;
import dev.weir.model.log.Topic;
import dev.weir.model.log.UnreadableRecordException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** A follower's work between two failures of Kafka. A step that fails on Redis can be taken again. */
final class FollowerSession<T> {
    /** Also how soon an idle follower notices a wiped Redis. */
    static final Duration POLL = Duration.ofSeconds(1);

    private static final Duration KAFKA_TIMEOUT = Duration.ofSeconds(5);
    static final int MAX_BATCH = 500;

    private final String name;
    private final List<Topic> topics;
    private final Projection<T> projection;
    private final Followers shared;
    private final RedisStore redis;
    private final Consumer<String, byte[]> consumer;

    /** Where the consumer stands. The stored offsets are ahead of it when another instance was quicker. */
    private final Map<TopicPartition, Long> positions = new HashMap<>();

    private @Nullable FollowerOffsets known;
    private @Nullable Goal goal;

    /** The ends of the topics at some time after this Redis server was found not to have caught up. */
    private record Goal(String serverId, Map<TopicPartition, Long> ends) {}

    FollowerSession(
            String name,
            List<Topic> topics,
            Projection<T> projection,
            Followers shared,
            Consumer<String, byte[]> consumer) {
        this.name = name;
        this.topics = topics;
        this.projection = projection;
        this.shared = shared;
        this.redis = shared.redis();
        this.consumer = consumer;
    }

    FollowerOffsets step() {
        FollowerOffsets from = known == null ? load() : known;
        known = null;
        assign(from);
        if (!from.caughtUp() && goal == null) {
            goal = new Goal(redis.serverId(), ends(from));
        }
        ConsumerRecords<String, byte[]> records = LogGap.poll(consumer, isDue(from) ? Duration.ZERO : POLL, gap -> {
            ends(from);
            shared.gapsOf(name).found(gap);
        });
        Map<TopicPartition, Long> starts = Map.copyOf(positions);
        positions.replaceAll((partition, before) -> consumer.position(partition, KAFKA_TIMEOUT));
        boolean idle = from.hasReached(positions) && !isDue(from);
        known = idle ? load() : apply(from, starts, records);
        return known;
    }

    long lag() {
        return positions.keySet().stream()
                .mapToLong(partition -> consumer.currentLag(partition).orElse(0))
                .sum();
    }

    private boolean isDue(FollowerOffsets stored) {
        return !stored.caughtUp() && goal != null && stored.hasReached(goal.ends());
    }

    private FollowerOffsets load() {
        FollowerOffsets loaded = RedisStore.await(FollowerOffsets.load(redis, name));
        boolean lost = !loaded.hasReached(positions) && loaded.offsets().isEmpty();
        if (goal != null && (loaded.caughtUp() || lost || !goal.serverId().equals(redis.serverId()))) {
            goal = null;
        }
        return loaded;
    }

    /** Refuses stored offsets that lie beyond them. */
    private Map<TopicPartition, Long> ends(FollowerOffsets stored) {
        Map<TopicPartition, Long> ends = consumer.endOffsets(consumer.assignment(), KAFKA_TIMEOUT);
        ends.forEach((partition, end) -> {
            if (stored.next(partition) > end) {
                throw new IllegalStateException("Redis is ahead of " + partition
                        + ", so it indexes another Kafka log; empty Redis, and it is rebuilt");
            }
        });
        return ends;
    }

    private List<TopicPartition> partitions() {
        return topics.stream()
                .flatMap(topic -> consumer.partitionsFor(topic.topicName(), KAFKA_TIMEOUT).stream())
                .map(info -> new TopicPartition(info.topic(), info.partition()))
                .toList();
    }

    /** A seek throws away what was fetched, so a few records that another instance has applied are skipped instead. */
    private void assign(FollowerOffsets stored) {
        List<TopicPartition> partitions = partitions();
        if (partitions.size() != positions.size()) {
            consumer.assign(partitions);
            ends(stored);
        }
        for (TopicPartition partition : partitions) {
            long next = stored.next(partition);
            Long position = positions.get(partition);
            if (position == null || next < position || next > position + MAX_BATCH) {
                // A new index begins at the oldest record that is left, and has missed nothing.
                if (stored.offsets().containsKey(partition)) {
                    consumer.seek(partition, next);
                } else {
                    consumer.seekToBeginning(List.of(partition));
                }
                positions.put(partition, next);
            }
        }
    }

    private FollowerOffsets apply(
            FollowerOffsets first, Map<TopicPartition, Long> starts, ConsumerRecords<String, byte[]> records) {
        FollowerOffsets from = first;
        do {
            Optional<FollowerOffsets> next = project(from, records);
            if (next.isPresent()) {
                goal = next.get().caughtUp() ? null : goal;
                return next.get();
            }
            from = load();
        } while (from.hasReached(starts) && !from.hasReached(positions));
        return from;
    }

    private Optional<FollowerOffsets> project(FollowerOffsets from, ConsumerRecords<String, byte[]> records) {
        List<Located<T>> batch = new ArrayList<>(records.count());
        for (TopicPartition partition : records.partitions()) {
            for (ConsumerRecord<String, byte[]> record : records.records(partition)) {
                if (record.offset() >= from.next(partition)) {
                    read(record).ifPresent(batch::add);
                }
            }
        }
        String serverId = redis.serverId();
        Commands commands = commandsFor(batch);
        return from.advance(redis, name, positions, to -> from.caughtUp() || isDue(to) ? serverId : "", commands);
    }

    private Optional<Located<T>> read(ConsumerRecord<String, byte[]> record) {
        Position position = new Position(record.partition(), record.offset());
        try {
            return Optional.ofNullable(projection.read(record))
                    .map(value -> new Located<>(value, record.topic(), position, record.timestamp()));
        } catch (UnreadableRecordException e) {
            deadLetter(record.topic(), position, String.valueOf(e.getMessage()));
            return Optional.empty();
        }
    }

    /** If the projection fails, the records on which it fails alone are dead-lettered, and the rest go on. */
    private Commands commandsFor(List<Located<T>> batch) {
        try {
            return projected(batch);
        } catch (IndexUnavailableException | KafkaException e) {
            throw e;
        } catch (RuntimeException e) {
            return projected(batch.stream().filter(this::isUsable).toList());
        }
    }

    private boolean isUsable(Located<T> record) {
        try {
            projected(List.of(record));
            return true;
        } catch (IndexUnavailableException | KafkaException e) {
            throw e;
        } catch (RuntimeException e) {
            deadLetter(
                    record.topic(),
                    record.position(),
                    "not indexed: " + e.getClass().getSimpleName());
            return false;
        }
    }

    private Commands projected(List<Located<T>> batch) {
        Commands commands = new Commands();
        if (!batch.isEmpty()) {
            projection.apply(batch, commands);
        }
        return commands;
    }

    private void deadLetter(String topic, Position position, String cause) {
        shared.deadLetter(new DeadLetter(topic, position.partition(), position.offset(), name, cause));
    }
}

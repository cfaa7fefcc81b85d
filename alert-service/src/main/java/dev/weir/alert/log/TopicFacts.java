package dev.weir.alert.log;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.weir.kafka.KafkaSettings;
import dev.weir.kafka.TopicAdmin;
import dev.weir.kit.http.ProblemException;
import dev.weir.model.log.Topic;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;

/** Asks the brokers about topics. */
@Singleton
public final class TopicFacts {
    private static final Duration TIMEOUT = Duration.ofSeconds(3);

    private final Admin admin;

    TopicFacts(KafkaSettings kafka) {
        this.admin = kafka.admin();
    }

    /** The offset after the last record, for topics of one partition. */
    public Map<TopicPartition, Long> ends(List<Topic> permanent) {
        return endsOf(permanent.stream()
                .map(topic -> new TopicPartition(topic.topicName(), 0))
                .toList());
    }

    public Map<TopicPartition, Long> endsOf(Collection<TopicPartition> partitions) {
        return Maps.transformValues(
                await(admin.listOffsets(Maps.toMap(partitions, partition -> OffsetSpec.latest()))
                        .all()),
                end -> end.offset());
    }

    public List<TopicPartition> partitions(Topic topic) {
        String name = topic.topicName();
        return requireNonNull(await(admin.describeTopics(List.of(name)).allTopicNames())
                        .get(name))
                .partitions()
                .stream()
                .map(partition -> new TopicPartition(name, partition.partition()))
                .toList();
    }

    /** The time of the oldest record that these topics still hold, or the given time if that is earlier. */
    public long oldestMillis(List<Topic> topics, long atMostMillis) {
        Map<TopicPartition, OffsetSpec> firsts = Maps.toMap(
                topics.stream().flatMap(topic -> partitions(topic).stream()).toList(),
                partition -> OffsetSpec.forTimestamp(0));
        return await(admin.listOffsets(firsts).all()).values().stream()
                .filter(first -> first.offset() >= 0)
                .mapToLong(first -> first.timestamp())
                .reduce(atMostMillis, Math::min);
    }

    /** Each setting that makes a topic keep removed or expired records for too long, in words. */
    public List<String> slowToForget() {
        return new TopicAdmin(admin).slowToForget();
    }

    /** How long Kafka may take to compact the reference topic, or how long it should at most, if that is less. */
    public Duration compactionLag() {
        long millis = number(Topic.REFERENCE, TopicConfig.MAX_COMPACTION_LAG_MS_CONFIG);
        return Duration.ofMillis(Math.min(millis, Topic.FORGETTING.toMillis()));
    }

    /** Empty if it keeps its records for ever. */
    public Optional<Duration> retention(Topic topic) {
        long millis = number(topic, TopicConfig.RETENTION_MS_CONFIG);
        return millis < 0 ? Optional.empty() : Optional.of(Duration.ofMillis(millis));
    }

    private long number(Topic topic, String setting) {
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic.topicName());
        return Long.parseLong(requireNonNull(
                        await(admin.describeConfigs(List.of(resource)).all()).get(resource))
                .get(setting)
                .value());
    }

    private static <T> T await(KafkaFuture<T> future) {
        try {
            return future.get(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException | TimeoutException e) {
            throw ProblemException.unavailable("kafka_unavailable", "Kafka did not answer");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw ProblemException.unavailable("shutting_down", "this instance is stopping");
        }
    }

    @PreDestroy
    void close() {
        admin.close(Duration.ZERO);
    }
}

package dev.weir.kafka;

import static java.util.Objects.requireNonNull;

import dev.weir.model.log.Spans;
import dev.weir.model.log.Topic;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;

/** Creates Weir's topics, and refuses ones on which decisions would be wrong or lost. */
public final class TopicAdmin {
    private static final List<String> EXACT_SETTINGS = List.of(
            TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG,
            TopicConfig.CLEANUP_POLICY_CONFIG,
            TopicConfig.RETENTION_BYTES_CONFIG);

    private static final List<String> FORGETTING_SETTINGS =
            List.of(TopicConfig.SEGMENT_MS_CONFIG, TopicConfig.MAX_COMPACTION_LAG_MS_CONFIG);

    private final Admin admin;

    public TopicAdmin(Admin admin) {
        this.admin = admin;
    }

    /**
     * Creates the missing topics, with the brokers' default number of replicas, and returns them. It makes the others as
     * quick to forget as new ones are.
     */
    public List<Topic> createMissing(int partitions, Spans spans) {
        Set<String> present = await(admin.listTopics().names());
        List<Topic> missing = Arrays.stream(Topic.values())
                .filter(topic -> !present.contains(topic.topicName()))
                .toList();
        await(admin.createTopics(missing.stream()
                        .map(topic -> new NewTopic(
                                        topic.topicName(), Optional.of(topic.partitions(partitions)), Optional.empty())
                                .configs(topic.configs(spans)))
                        .toList())
                .all());
        Map<ConfigResource, Collection<AlterConfigOp>> changes = new HashMap<>();
        tooSlow(present.stream().flatMap(name -> Topic.named(name).stream()).toList())
                .forEach((topic, settings) -> changes.put(
                        resource(topic.topicName()),
                        settings.stream()
                                .map(setting -> new AlterConfigOp(setting, AlterConfigOp.OpType.SET))
                                .toList()));
        if (!changes.isEmpty()) {
            await(admin.incrementalAlterConfigs(changes).all());
        }
        return missing;
    }

    /** Each setting that makes a topic keep removed or expired records for too long, in words. No decision depends on it. */
    public List<String> slowToForget() {
        List<String> faults = new ArrayList<>();
        tooSlow(List.of(Topic.values()))
                .forEach((topic, settings) -> settings.forEach(setting -> faults.add(
                        "topic %s needs %s=%s or less".formatted(topic.topicName(), setting.name(), setting.value()))));
        return faults;
    }

    /**
     * Returns each topic's number of partitions.
     *
     * @throws IllegalStateException naming each topic and setting to change, or if Kafka does not answer
     */
    public Map<Topic, Integer> check() {
        List<String> names = Arrays.stream(Topic.values()).map(Topic::topicName).toList();
        List<String> missing = new ArrayList<>(names);
        missing.removeAll(await(admin.listTopics().names()));
        if (!missing.isEmpty()) {
            throw new IllegalStateException("these topics are missing; run 'weir topics --create': " + missing);
        }
        Map<String, TopicDescription> described =
                await(admin.describeTopics(names).allTopicNames());
        Map<ConfigResource, Config> configs = await(
                admin.describeConfigs(names.stream().map(TopicAdmin::resource).toList())
                        .all());
        Map<Topic, Integer> partitions = new EnumMap<>(Topic.class);
        List<String> faults = new ArrayList<>();
        for (Topic topic : Topic.values()) {
            int count = requireNonNull(described.get(topic.topicName()))
                    .partitions()
                    .size();
            partitions.put(topic, count);
            faults.addAll(faults(topic, count, requireNonNull(configs.get(resource(topic.topicName())))));
        }
        if (!faults.isEmpty()) {
            throw new IllegalStateException(String.join("; ", faults));
        }
        return partitions;
    }

    /** The offset after the last record of a topic with one partition. */
    public long end(Topic permanent) {
        TopicPartition only = new TopicPartition(permanent.topicName(), 0);
        return await(admin.listOffsets(Map.of(only, OffsetSpec.latest())).partitionResult(only))
                .offset();
    }

    static List<String> faults(Topic topic, int partitions, Config config) {
        List<String> faults = new ArrayList<>();
        Map<String, String> wanted = topic.configs(Spans.of(Duration.ZERO));
        for (String name : EXACT_SETTINGS) {
            if (wanted.containsKey(name) && !config.get(name).value().equals(wanted.get(name))) {
                faults.add("topic %s needs %s=%s".formatted(topic.topicName(), name, wanted.get(name)));
            }
        }
        if (Long.parseLong(config.get(TopicConfig.MAX_MESSAGE_BYTES_CONFIG).value()) < Topic.MAX_RECORD_BYTES) {
            faults.add(
                    "topic %s needs max.message.bytes=%d or more".formatted(topic.topicName(), Topic.MAX_RECORD_BYTES));
        }
        if (topic.isPermanent() && partitions != 1) {
            faults.add("topic %s needs exactly one partition".formatted(topic.topicName()));
        }
        return faults;
    }

    private Map<Topic, List<ConfigEntry>> tooSlow(List<Topic> topics) {
        Map<ConfigResource, Config> configs = await(admin.describeConfigs(topics.stream()
                        .map(topic -> resource(topic.topicName()))
                        .toList())
                .all());
        Map<Topic, List<ConfigEntry>> needs = new EnumMap<>(Topic.class);
        topics.forEach(topic ->
                needs.put(topic, tooSlow(topic, requireNonNull(configs.get(resource(topic.topicName()))))));
        needs.values().removeIf(List::isEmpty);
        return needs;
    }

    /** With the values that they should have. */
    static List<ConfigEntry> tooSlow(Topic topic, Config config) {
        Map<String, String> wanted = topic.configs(Spans.of(Duration.ZERO));
        return FORGETTING_SETTINGS.stream()
                .filter(name -> wanted.containsKey(name)
                        && config.get(name) != null
                        && Long.parseLong(config.get(name).value()) > Long.parseLong(wanted.get(name)))
                .map(name -> new ConfigEntry(name, wanted.get(name)))
                .toList();
    }

    private static ConfigResource resource(String topicName) {
        return new ConfigResource(ConfigResource.Type.TOPIC, topicName);
    }

    private static <T> T await(KafkaFuture<T> future) {
        try {
            return future.get();
        } catch (ExecutionException e) {
            throw new IllegalStateException("Kafka did not answer as expected: " + e.getMessage(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted while waiting for Kafka", e);
        }
    }
}

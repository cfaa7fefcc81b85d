package dev.weir.systemtests.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.kafka.KafkaSettings;
import dev.weir.model.json.Json;
import dev.weir.model.log.Topic;
import dev.weir.systemtests.fixture.Await;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;

/** The revisions on the decisions topic. Reading it fails if two copies of one revision differ. */
final class DecisionLog {
    private final Map<String, NavigableMap<Integer, JsonNode>> byId = new HashMap<>();
    private int repeats;

    DecisionLog(KafkaSettings kafka, String idPrefix) {
        try (Consumer<String, byte[]> consumer = kafka.consumer(Map.of("auto.offset.reset", "earliest"))) {
            List<TopicPartition> partitions = consumer.partitionsFor(Topic.DECISIONS.topicName()).stream()
                    .map(info -> new TopicPartition(info.topic(), info.partition()))
                    .toList();
            consumer.assign(partitions);
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
            Await.until("the end of the decisions", () -> {
                consumer.poll(Duration.ofMillis(100)).forEach(record -> {
                    if (record.key().contains(idPrefix)) {
                        add(Json.read(record.value(), JsonNode.class));
                    }
                });
                return partitions.stream().allMatch(partition -> consumer.position(partition) >= ends.get(partition));
            });
        }
    }

    /** By number. */
    NavigableMap<Integer, JsonNode> revisionsOf(String id) {
        return byId.getOrDefault(id, new TreeMap<>());
    }

    int events() {
        return byId.size();
    }

    /** How many records repeat a revision. */
    int repeats() {
        return repeats;
    }

    private void add(JsonNode record) {
        assertThat(record.path("kind").asText()).as("%s", record).isEqualTo("decision.v1");
        JsonNode decision = record.path("decision");
        JsonNode first = byId.computeIfAbsent(decision.path("id").asText(), id -> new TreeMap<>())
                .putIfAbsent(decision.path("revision").asInt(), decision);
        if (first != null) {
            assertThat(decision).as("a second copy of a revision").isEqualTo(first);
            repeats++;
        }
    }
}

package dev.weir.alert.webhook.store;

import dev.weir.kafka.KafkaSettings;
import dev.weir.kit.http.ProblemException;
import dev.weir.model.log.Topic;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/** Asks Kafka where a topic ends. It is needed only when an endpoint is registered or changes hands, or after an outage. */
final class TopicEnds {
    static final Duration TIMEOUT = Duration.ofSeconds(3);

    private TopicEnds() {}

    static Map<TopicPartition, Long> of(KafkaSettings kafka, Topic topic) {
        try {
            // Making a consumer fails too while no broker's name resolves, as when their containers are down.
            KafkaConsumer<String, byte[]> consumer = kafka.consumer(Map.of());
            try {
                // The client warns about the ends of partitions that are not assigned to it.
                consumer.assign(partitions(consumer, topic));
                return consumer.endOffsets(consumer.assignment(), TIMEOUT);
            } finally {
                consumer.close(CloseOptions.timeout(Duration.ZERO));
            }
        } catch (KafkaException e) {
            throw ProblemException.unavailable("kafka_unavailable", "Kafka did not answer in time");
        }
    }

    static List<TopicPartition> partitions(KafkaConsumer<?, ?> consumer, Topic topic) {
        return consumer.partitionsFor(topic.topicName(), TIMEOUT).stream()
                .map(info -> new TopicPartition(info.topic(), info.partition()))
                .toList();
    }
}

package dev.weir.bench.rivals;

import dev.weir.kafka.KafkaSettings;
import dev.weir.model.log.Topic;
import java.util.Map;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Copies one topic to another. As a process it stands in for the job, and shows what Kafka alone costs. */
public final class Relay implements AutoCloseable {
    private final Producer<String, byte[]> producer;
    private final Tail tail;

    public Relay(KafkaSettings kafka, Topic from, Topic to) {
        Producer<String, byte[]> out = kafka.producer(Map.of());
        producer = out;
        tail = new Tail(kafka, from, record -> {
            var unused = out.send(new ProducerRecord<>(to.topicName(), record.key(), record.value()));
        });
    }

    public static void main(String[] args) {
        var unused = new Relay(new KafkaSettings(System.getenv()), Topic.EVENTS, Topic.ENRICHED);
    }

    @Override
    public void close() {
        tail.close();
        producer.close();
    }
}

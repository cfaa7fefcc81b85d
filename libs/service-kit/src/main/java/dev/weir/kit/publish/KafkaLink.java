package dev.weir.kit.publish;

import dev.weir.kafka.KafkaSettings;
import dev.weir.kafka.TopicAdmin;
import dev.weir.kit.batch.BatchingExecutor;
import dev.weir.kit.ticks.KafkaTickLog;
import dev.weir.kit.ticks.TickRounds;
import dev.weir.kit.ticks.Ticker;
import dev.weir.model.log.Topic;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;

/** Owns the service's producer and its ticks. It refuses to exist on topics that would make decisions wrong. */
@Singleton
final class KafkaLink {
    private static final Duration SPACING_PER_PARTITION = Duration.ofNanos(500_000);
    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(2);

    private final Producer<String, byte[]> producer;
    private final Consumer<String, byte[]> tails;
    private final ExecutorService sending = Executors.newSingleThreadExecutor(work -> new Thread(work, "weir-send"));
    private final BoundedProducer sender;
    private final Ticker ticker;

    KafkaLink(KafkaSettings kafka, PublishSettings settings, MeterRegistry metrics) {
        Duration spread = SPACING_PER_PARTITION.multipliedBy(checkedInputPartitions(kafka));
        long timeoutMillis = settings.timeout().toMillis();
        // A write whose caller was told 503 should not land much later.
        producer = kafka.producer(Map.of(
                ProducerConfig.MAX_BLOCK_MS_CONFIG, String.valueOf(timeoutMillis),
                ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG, String.valueOf(timeoutMillis),
                ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, String.valueOf(2 * timeoutMillis)));
        tails = kafka.consumer(KafkaTickLog.TAIL_SETTINGS);
        sender = new BoundedProducer(producer, new BatchingExecutor(sending), settings.maxInFlight());
        ticker = new Ticker(
                new TickRounds(new KafkaTickLog(producer, tails, settings.timeout()), System::nanoTime),
                Collections.max(List.of(settings.tickSpacing(), spread)),
                settings.idleBeat());
        ticker.start();
        Gauge.builder("weir.publish.in.flight", sender, BoundedProducer::inFlight)
                .description("Records that Kafka has not acknowledged yet")
                .register(metrics);
        Gauge.builder("weir.clock.step.back", ticker, ticks -> ticks.stepBackMillis() / 1000.0)
                .description("How far a broker's clock is behind the log's time")
                .baseUnit("seconds")
                .register(metrics);
        Gauge.builder("weir.tick.age", ticker, ticks -> ticks.sinceLastRound().toMillis() / 1000.0)
                .description("Time since a tick last reached every input partition")
                .baseUnit("seconds")
                .register(metrics);
    }

    private static int checkedInputPartitions(KafkaSettings kafka) {
        try (Admin admin = kafka.admin()) {
            Map<Topic, Integer> partitions = new TopicAdmin(admin).check();
            return Topic.INPUTS.stream()
                    .mapToInt(topic -> partitions.getOrDefault(topic, 0))
                    .sum();
        }
    }

    BoundedProducer sender() {
        return sender;
    }

    Ticker ticker() {
        return ticker;
    }

    @PreDestroy
    void close() {
        sending.shutdown();
        ticker.close();
        producer.close(CLOSE_TIMEOUT);
        tails.close();
    }
}

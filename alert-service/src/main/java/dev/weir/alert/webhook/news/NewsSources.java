package dev.weir.alert.webhook.news;

import dev.weir.alert.log.ControlOwner;
import dev.weir.alert.reference.ReferenceLog;
import dev.weir.alert.subject.Erasures;
import dev.weir.alert.webhook.endpoint.Subscription;
import dev.weir.alert.webhook.outbox.Delivery;
import dev.weir.alert.webhook.outbox.NewsLog;
import dev.weir.alert.webhook.outbox.NewsLog.News;
import dev.weir.kafka.KafkaSettings;
import dev.weir.kafka.LogGap;
import dev.weir.kit.publish.Publisher;
import dev.weir.ledger.review.AlertAction;
import dev.weir.model.decision.Decision;
import dev.weir.model.log.DeciderOutput;
import dev.weir.model.log.Topic;
import dev.weir.model.log.UnreadableRecordException;
import dev.weir.model.log.Wire;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * What endpoints hear of. Each thing has one place in the log for good, so neither an upgrade nor a restored ledger tells
 * of it again.
 */
@Singleton
public final class NewsSources {
    /** The control topic is mostly deliveries, which are not worth parsing. */
    private static final Predicate<byte @Nullable []> RESOLUTION = Wire.kindBegins("alert-resolved.");

    private final KafkaSettings kafka;
    private final LogGap.Listener gaps;
    private final DecisionFetcher fetcher;
    private final Resolutions resolutions;
    private final ReferenceLog reference;
    private final Erasures erasures;
    private final Clock clock;

    NewsSources(
            KafkaSettings kafka,
            Publisher publisher,
            DecisionFetcher fetcher,
            Resolutions resolutions,
            ReferenceLog reference,
            Erasures erasures,
            Clock clock) {
        this.kafka = kafka;
        this.gaps = publisher.gapsOf("webhooks");
        this.fetcher = fetcher;
        this.resolutions = resolutions;
        this.reference = reference;
        this.erasures = erasures;
        this.clock = clock;
    }

    /** For each sort of news, by its name, what makes a reader of it. */
    public Map<String, Supplier<NewsLog>> readers() {
        return Map.of(
                "decisions",
                () -> new TopicReader(kafka, Topic.DECISIONS, Subscription::hearsOfDecisions, this::ofDecision, gaps),
                "resolutions",
                () -> new TopicReader(kafka, Topic.CONTROL, Subscription::hearsOfReviews, this::ofAction, gaps),
                "brakes",
                () -> new BrakeReader(reference, clock));
    }

    /** Kafka keeps a decision as it was made, and so may a restored ledger, so each attempt takes out what was erased since. */
    public Optional<Decision> decision(Delivery.Subject subject) {
        return (subject.resolved() == null ? logged(subject) : resolutions.revision(subject)).map(erasures::shown);
    }

    private Optional<Decision> logged(Delivery.Subject subject) {
        return fetcher.at(subject.partition(), subject.offset())
                .map(value -> output(value) instanceof DeciderOutput.Decided decided ? decided.decision() : null);
    }

    private List<News> ofDecision(ConsumerRecord<String, byte[]> record) {
        if (!(output(record.value()) instanceof DeciderOutput.Decided decided)) {
            return List.of();
        }
        Instant madeAt = Instant.ofEpochMilli(record.timestamp());
        return List.of(new News(decided.decision().event().merchantId(), wish -> wish.wants(decided), endpointId -> {
            fetcher.remember(record);
            return Delivery.decided(endpointId, decided, record.partition(), record.offset(), madeAt, clock.instant());
        }));
    }

    private List<News> ofAction(ConsumerRecord<String, byte[]> record) {
        return RESOLUTION.test(record.value()) && action(record) instanceof AlertAction.Resolved resolved
                ? resolutions.news(resolved, Instant.ofEpochMilli(record.timestamp()), record.offset())
                : List.of();
    }

    /** The ledger follows the same records, and sends an unreadable one to the dead-letter topic. */
    private static @Nullable DeciderOutput output(byte[] value) {
        try {
            return Wire.read(value, DeciderOutput.class);
        } catch (UnreadableRecordException e) {
            return null;
        }
    }

    private static @Nullable AlertAction action(ConsumerRecord<String, byte[]> record) {
        try {
            return ControlOwner.ALERTS.read(record.value(), AlertAction.class);
        } catch (UnreadableRecordException e) {
            return null;
        }
    }
}

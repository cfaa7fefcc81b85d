package dev.weir.alert.webhook.store;

import static java.util.stream.Collectors.toMap;

import dev.weir.alert.index.ControlLog;
import dev.weir.alert.index.Indexes;
import dev.weir.alert.webhook.endpoint.EndpointChange;
import dev.weir.alert.webhook.outbox.Bookmark;
import dev.weir.alert.webhook.outbox.Delivery;
import dev.weir.alert.webhook.outbox.OutboxRecord;
import dev.weir.index.follow.Follower;
import dev.weir.index.redis.RedisStore;
import dev.weir.index.webhook.WebhookIndex;
import dev.weir.kafka.KafkaSettings;
import dev.weir.kit.publish.Appended;
import dev.weir.kit.publish.Publisher;
import dev.weir.model.log.Topic;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Writes go to the control topic, and return once its index in Redis shows them. Every call blocks. */
@Singleton
public final class WebhookStore {
    /** Leaves room for the decisions, which share the producer. */
    private static final int MAX_BATCH = 250;

    private final ControlLog control;
    private final Publisher publisher;
    private final KafkaSettings kafka;
    private final WebhookIndex index;
    private final Follower follower;

    WebhookStore(ControlLog control, Publisher publisher, KafkaSettings kafka, RedisStore redis, Indexes indexes) {
        this.control = control;
        this.publisher = publisher;
        this.kafka = kafka;
        this.index = new WebhookIndex(redis);
        this.follower = indexes.start(WebhookIndex.FOLLOWER, List.of(Topic.CONTROL), new WebhookProjection());
    }

    /** Throws during a rebuild, when what is read may be out of date. */
    public <T> T read(Function<WebhookIndex, T> reading) {
        T result = reading.apply(index);
        follower.requireCaughtUp();
        return result;
    }

    /** Returns the broker's time. */
    public Instant write(EndpointChange change) {
        Appended place = RedisStore.await(publisher.append(Topic.CONTROL, change.newKey(), change));
        follower.await(Topic.CONTROL, place.partition(), place.offset());
        return place.time();
    }

    public void write(String endpointId, List<? extends OutboxRecord> records, List<String> forgottenIds) {
        List<ControlLog.Entry> entries = new ArrayList<>();
        forgottenIds.forEach(id -> entries.add(new ControlLog.Entry(Delivery.key(endpointId, id), null)));
        records.forEach(record -> entries.add(new ControlLog.Entry(record.key(), record)));
        append(entries);
    }

    /** Removes some of what a deleted endpoint has left on the topic and in Redis. False once nothing is left. */
    public boolean sweep(String endpointId) {
        List<String> ids = read(found -> found.log(endpointId, null, null, MAX_BATCH)).stream()
                .map(logged -> Rows.delivery(logged.record()).id())
                .toList();
        if (ids.isEmpty()) {
            append(List.of(new ControlLog.Entry(Bookmark.key(endpointId), null)));
            return false;
        }
        write(endpointId, List.of(), ids);
        return true;
    }

    /** Waits until Redis shows all that has been written so far, by any instance. */
    public void catchUp() {
        follower.await(TopicEnds.of(kafka, Topic.CONTROL));
    }

    /** By partition. Offsets tell what came after a registration even when the broker's clock steps back. */
    public Map<Integer, Long> endOfDecisions() {
        return TopicEnds.of(kafka, Topic.DECISIONS).entrySet().stream()
                .collect(toMap(end -> end.getKey().partition(), Map.Entry::getValue));
    }

    private void append(List<ControlLog.Entry> entries) {
        long last = -1;
        for (int from = 0; from < entries.size(); from += MAX_BATCH) {
            last = control.append(entries.subList(from, Math.min(entries.size(), from + MAX_BATCH)));
        }
        if (last >= 0) {
            follower.await(Topic.CONTROL, 0, last);
        }
    }
}

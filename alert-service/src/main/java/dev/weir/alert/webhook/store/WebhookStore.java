package dev.weir.alert.webhook.store;

import static java.util.stream.Collectors.toMap;

import com.google.common.collect.Lists;
import dev.weir.alert.ledger.LedgerFollowers;
import dev.weir.alert.log.ControlLog;
import dev.weir.alert.log.TopicFacts;
import dev.weir.alert.webhook.endpoint.EndpointChange;
import dev.weir.alert.webhook.outbox.OutboxRecord;
import dev.weir.kit.publish.Appended;
import dev.weir.ledger.follow.Follower;
import dev.weir.model.log.Topic;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.kafka.common.TopicPartition;

/** Writes go to the control topic, and return once the ledger shows them. Reads and writes block. */
@Singleton
public final class WebhookStore {
    /** Leaves room for the decisions, which share the producer. */
    private static final int MAX_BATCH = 250;

    private static final TopicPartition CONTROL = new TopicPartition(Topic.CONTROL.topicName(), 0);

    private final ControlLog control;
    private final TopicFacts topics;
    private final Follower follower;

    WebhookStore(ControlLog control, TopicFacts topics, LedgerFollowers followers) {
        this.control = control;
        this.topics = topics;
        this.follower = followers.start(new WebhookProjection());
    }

    /** Refuses a ledger that is new or restored until it has caught up, as it may hold as pending what is delivered. */
    public <T> T read(Function<OutboxQueries, T> reading) {
        if (!isCaughtUp()) {
            catchUp();
        }
        return follower.read(sql -> reading.apply(new OutboxQueries(sql)));
    }

    public boolean isCaughtUp() {
        return follower.status().caughtUp();
    }

    /** How far the ledger has read the control topic. While that stands still, no endpoint changes. */
    public long position() {
        return follower.applied().next(CONTROL);
    }

    /** Returns the broker's time. */
    public Instant write(EndpointChange change) {
        Appended place = control.append(change.newKey(), change);
        follower.await(Topic.CONTROL, place.partition(), place.offset());
        return place.time();
    }

    public void write(List<EndpointChange> changes, List<? extends OutboxRecord> records, List<String> forgottenKeys) {
        List<ControlLog.Entry> entries = new ArrayList<>();
        changes.forEach(change -> entries.add(new ControlLog.Entry(change.newKey(), change)));
        forgottenKeys.forEach(key -> entries.add(new ControlLog.Entry(key, null)));
        records.forEach(record -> entries.add(new ControlLog.Entry(record.key(), record)));
        long last = -1;
        for (List<ControlLog.Entry> batch : Lists.partition(entries, MAX_BATCH)) {
            last = control.append(batch);
        }
        follower.await(Topic.CONTROL, 0, last);
    }

    /** Waits until the ledger shows all that has been written so far, by any instance. */
    public void catchUp() {
        follower.await(topics.endsOf(List.of(CONTROL)));
    }

    /** By partition. Offsets tell what came after a registration even when the broker's clock steps back. */
    public Map<Integer, Long> endsOf(Topic topic) {
        return topics.endsOf(topics.partitions(topic)).entrySet().stream()
                .collect(toMap(end -> end.getKey().partition(), Map.Entry::getValue));
    }
}

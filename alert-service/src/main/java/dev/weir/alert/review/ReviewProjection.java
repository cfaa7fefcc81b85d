package dev.weir.alert.review;

import dev.weir.alert.index.ControlOwner;
import dev.weir.alert.index.Pause;
import dev.weir.index.decision.DecisionIndex;
import dev.weir.index.decision.DecisionProjection;
import dev.weir.index.decision.Revisions;
import dev.weir.index.decision.StoredDecision;
import dev.weir.index.follow.FollowerOffsets;
import dev.weir.index.follow.Located;
import dev.weir.index.follow.Position;
import dev.weir.index.follow.Projection;
import dev.weir.index.redis.Commands;
import dev.weir.index.redis.IndexUnavailableException;
import dev.weir.index.redis.RedisStore;
import dev.weir.model.decision.Decision;
import dev.weir.model.event.EventKey;
import dev.weir.model.log.Outcome;
import dev.weir.model.log.Topic;
import dev.weir.model.log.UnreadableRecordException;
import dev.weir.model.log.Wire;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Hands decisions and analysts' actions to the parts of the review index, behind the index that gateways wait on. */
final class ReviewProjection implements Projection<ReviewProjection.Item> {
    /** A larger batch costs less for each decision, but Redis answers no gateway while it applies one. */
    private static final Duration PACE = Duration.ofMillis(50);

    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private final RedisStore redis;
    private final DecisionIndex decisions;
    private final List<ReviewPart> parts;

    sealed interface Item {}

    private record Decided(Decision decision, Supplier<StoredDecision> stored) implements Item {}

    private record Acted(AlertAction action) implements Item {}

    ReviewProjection(RedisStore redis, DecisionIndex decisions, List<ReviewPart> parts) {
        this.redis = redis;
        this.decisions = decisions;
        this.parts = parts;
    }

    @Override
    public @Nullable Item read(ConsumerRecord<String, byte[]> record) throws UnreadableRecordException {
        if (record.topic().equals(Topic.CONTROL.topicName())) {
            AlertAction action = ControlOwner.ALERTS.read(record.value(), AlertAction.class);
            return action == null ? null : new Acted(action);
        }
        try {
            return Wire.read(record.value(), Outcome.class) instanceof Outcome.Decided decided
                            && !decided.decision().event().isProbe()
                    ? new Decided(decided.decision(), () -> StoredDecision.of(decided, record))
                    : null;
        } catch (UnreadableRecordException e) {
            // The decisions index has dead-lettered it.
            return null;
        }
    }

    @Override
    public void apply(List<Located<Item>> batch, Commands out) {
        List<Located<Decided>> decided = new ArrayList<>();
        List<Located<AlertAction>> actions = new ArrayList<>();
        for (Located<Item> record : batch) {
            if (record.value() instanceof Decided one) {
                decided.add(record.with(one));
            } else if (record.value() instanceof Acted one) {
                actions.add(record.with(one.action()));
            }
        }
        List<Revision> revisions = firstCopies(decided);
        parts.forEach(part -> part.apply(revisions, actions, out));
    }

    /** The pointers say which copy came first, so they must have been written. */
    private List<Revision> firstCopies(List<Located<Decided>> records) {
        Map<TopicPartition, Long> ends = new HashMap<>();
        records.forEach(record -> ends.put(
                new TopicPartition(record.topic(), record.position().partition()),
                record.position().offset() + 1));
        if (!Pause.until(
                () -> RedisStore.await(FollowerOffsets.load(redis, DecisionProjection.NAME))
                        .hasReached(ends),
                PATIENCE)) {
            throw new IndexUnavailableException("it waits for the decisions index");
        }
        Map<EventKey, Revisions> pointers = decisions.revisions(
                records.stream().map(record -> record.value().decision().key()).toList());
        List<Revision> revisions = new ArrayList<>();
        for (Located<Decided> record : records) {
            Decision decision = record.value().decision();
            Revisions known = pointers.get(decision.key());
            if (known != null && record.position().equals(known.positions().get(decision.revision()))) {
                Map.Entry<Integer, Position> previous = known.positions().lowerEntry(decision.revision());
                revisions.add(new Revision(
                        decision,
                        record.value().stored(),
                        record.timeMillis(),
                        previous == null ? null : previous.getValue()));
            }
        }
        return revisions;
    }

    @Override
    public Duration pace() {
        return PACE;
    }
}

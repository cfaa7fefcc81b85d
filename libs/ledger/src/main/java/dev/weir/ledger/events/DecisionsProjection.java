package dev.weir.ledger.events;

import dev.weir.ledger.follow.Located;
import dev.weir.ledger.follow.Projection;
import dev.weir.model.log.Outcome;
import dev.weir.model.log.Topic;
import dev.weir.model.log.UnreadableRecordException;
import dev.weir.model.log.Wire;
import java.time.Duration;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Follows {@link Topic#DECISIONS} into the ledger. */
public record DecisionsProjection(Horizon horizon) implements Projection<EventWriter.Revision> {
    public static final String NAME = "decisions";

    /** A larger batch costs less for each decision. A reader does not wait for it. */
    private static final Duration PACE = Duration.ofMillis(250);

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public List<Topic> topics() {
        return List.of(Topic.DECISIONS);
    }

    @Override
    public EventWriter.@Nullable Revision read(ConsumerRecord<String, byte[]> record) throws UnreadableRecordException {
        return Wire.read(record.value(), Outcome.class) instanceof Outcome.Decided decided
                        && !decided.decision().event().isProbe()
                ? new EventWriter.Revision(decided.decision(), decided.contentHash(), Wire.decisionIn(record.value()))
                : null;
    }

    @Override
    public void apply(List<Located<EventWriter.Revision>> batch, Handle sql) {
        EventWriter.decided(sql, horizon, batch);
    }

    @Override
    public String lock() {
        return EventWriter.LOCK;
    }

    @Override
    public Duration pace() {
        return PACE;
    }

    @Override
    public boolean fillsNewestFirst() {
        return true;
    }
}

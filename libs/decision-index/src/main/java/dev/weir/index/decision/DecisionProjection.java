package dev.weir.index.decision;

import dev.weir.index.follow.Located;
import dev.weir.index.follow.Position;
import dev.weir.index.follow.Projection;
import dev.weir.index.redis.Commands;
import dev.weir.index.redis.RedisKeys;
import dev.weir.index.redis.RedisStore;
import dev.weir.model.event.EventKey;
import dev.weir.model.log.Conflict;
import dev.weir.model.log.Outcome;
import dev.weir.model.log.Topic;
import dev.weir.model.log.UnreadableRecordException;
import dev.weir.model.log.Wire;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Indexes {@link Topic#DECISIONS}: pointers for every event, and bodies in a ring that new ones overwrite. The first
 * copy of a revision counts, and is announced in the same script, so whatever a caller is told is already in Redis.
 */
public final class DecisionProjection implements Projection<DecisionProjection.Entry> {
    /** The name of the follower that runs it. */
    public static final String NAME = "decisions";

    private static final int BODIES_KEPT = 30_000;
    /** Keeps partitions that move in step on different parts of the ring. */
    private static final long SLOTS_BETWEEN_PARTITIONS = 11_459;

    private final RedisStore redis;
    private final long historyMillis;

    /** A revision with its event's time, or else a conflict. */
    public record Entry(
            long timeMillis,
            @Nullable StoredDecision decision,
            @Nullable Conflict conflict) {}

    public DecisionProjection(RedisStore redis, Duration history) {
        this.redis = redis;
        this.historyMillis = history.toMillis();
    }

    static String bodyKey(Position position) {
        return RedisKeys.body((position.offset() + position.partition() * SLOTS_BETWEEN_PARTITIONS) % BODIES_KEPT);
    }

    @Override
    public Entry read(ConsumerRecord<String, byte[]> record) throws UnreadableRecordException {
        Outcome outcome = Wire.read(record.value(), Outcome.class);
        if (outcome instanceof Outcome.Decided decided) {
            return new Entry(decided.decision().time().toEpochMilli(), StoredDecision.of(decided, record), null);
        }
        Conflict conflict = (Conflict) outcome;
        return new Entry(conflict.timeMillis(), null, conflict);
    }

    @Override
    public void apply(List<Located<Entry>> batch, Commands out) {
        Map<EventKey, Revisions> known = Revisions.load(
                redis,
                batch.stream()
                        .map(one -> one.value().decision())
                        .filter(Objects::nonNull)
                        .map(StoredDecision::key)
                        .toList());
        for (Located<Entry> record : batch) {
            Entry entry = record.value();
            if (entry.decision() != null) {
                index(entry.decision(), entry.timeMillis(), known, out);
            } else if (entry.conflict() != null) {
                index(entry.conflict(), out);
            }
        }
    }

    private void index(StoredDecision decision, long timeMillis, Map<EventKey, Revisions> known, Commands out) {
        EventKey key = decision.key();
        Revisions before = known.get(key);
        // An id is free again once history has forgotten it, and then names a later event.
        if (before == null || before.timeMillis() < timeMillis) {
            before = Revisions.none(timeMillis);
            out.add("DEL", RedisKeys.pending(key));
        }
        if (before.timeMillis() > timeMillis || before.positions().containsKey(decision.revision())) {
            return;
        }
        Revisions after = before.with(decision.revision(), decision.position());
        known.put(key, after);
        long expiry = timeMillis + historyMillis;
        out.add("SET", RedisKeys.revisions(key), after.text(), "PXAT", expiry);
        out.announce(RedisKeys.OUTCOMES, decision.frame(), bodyKey(decision.position()), expiry);
    }

    private void index(Conflict conflict, Commands out) {
        String key = RedisKeys.conflicts(conflict.key());
        out.add("SADD", key, conflict.contentHash());
        out.add("PEXPIREAT", key, conflict.timeMillis() + historyMillis);
        out.add("PUBLISH", RedisKeys.OUTCOMES, Wire.write(conflict));
    }
}

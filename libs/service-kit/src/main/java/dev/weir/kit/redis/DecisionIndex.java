package dev.weir.kit.redis;

import dev.weir.kafka.KafkaSettings;
import dev.weir.model.event.EventKey;
import dev.weir.model.log.JoinSettings;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Reads what {@link DecisionProjection} wrote. Failures are {@link IndexUnavailableException}s. */
public final class DecisionIndex implements AutoCloseable {
    private static final RedisScript LOOK_UP = RedisScript.of("""
            return {redis.call('GET', ARGV[1]), redis.call('GET', ARGV[2]), redis.call('SMEMBERS', ARGV[3]),
                    redis.call('HGET', ARGV[4], 'caughtUpOn')}
            """);
    private static final RedisScript MARK_PENDING = RedisScript.of("""
            local revisions, marker, conflicts, history, usualHistory, time, hash = unpack(ARGV)
            if redis.call('EXISTS', revisions) == 1 or redis.call('SISMEMBER', conflicts, hash) == 1 then return end
            local oldTime, oldHash = string.match(redis.call('GET', marker) or '', '(%d+) (.+)')
            if not oldTime or tonumber(time) < tonumber(oldTime) or redis.call('SISMEMBER', conflicts, oldHash) == 1 then
              redis.call('SET', marker, time .. ' ' .. hash, 'PX', redis.call('GET', history) or usualHistory)
            end
            """);

    private final RedisStore redis;
    private final DecisionLogReader log;

    /** An event that was answered 202 and has no decision yet. */
    public record Pending(String contentHash, long timeMillis) {}

    /**
     * All that is known of one id.
     *
     * @param conflicts the content hashes that the job turned away
     * @param caughtUp false during a rebuild, when an absence proves nothing and a revision may not be the latest
     */
    public record Lookup(
            @Nullable StoredDecision latest, @Nullable Pending pending, Set<String> conflicts, boolean caughtUp) {}

    public DecisionIndex(RedisStore redis, KafkaSettings kafka) {
        this.redis = redis;
        this.log = new DecisionLogReader(kafka);
    }

    /** One round trip for a new id. */
    public CompletableFuture<Lookup> lookUp(EventKey key) {
        return redis.eval(
                        LOOK_UP,
                        RedisKeys.revisions(key),
                        RedisKeys.pending(key),
                        RedisKeys.conflicts(key),
                        RedisKeys.follower(DecisionProjection.NAME))
                .thenCompose(reply -> {
                    Set<String> conflicts = Set.copyOf(reply.get(2).texts());
                    boolean caughtUp = Checkpoint.isCaughtUp(redis, reply.get(3));
                    if (reply.get(0).isNil()) {
                        return CompletableFuture.completedFuture(
                                new Lookup(null, pending(reply.get(1), conflicts), conflicts, caughtUp));
                    }
                    Position latest = Revisions.parse(reply.get(0).text()).latest();
                    return bodies(List.of(latest))
                            .thenApply(found -> new Lookup(found.get(latest), null, conflicts, caughtUp));
                });
    }

    /** Of two markers for one id the earlier stays, as it will in the job. The decision removes the marker. */
    public CompletableFuture<?> markPending(EventKey key, Pending pending) {
        return redis.eval(
                MARK_PENDING,
                RedisKeys.revisions(key),
                RedisKeys.pending(key),
                RedisKeys.conflicts(key),
                RedisKeys.HISTORY_MILLIS,
                JoinSettings.INITIAL.historyMillis(),
                pending.timeMillis(),
                pending.contentHash());
    }

    public CompletableFuture<Boolean> isCaughtUp() {
        return Checkpoint.load(redis, DecisionProjection.NAME).thenApply(Checkpoint::caughtUp);
    }

    public CompletableFuture<Boolean> hasPolicy() {
        return redis.send("GET", RedisKeys.POLICY_VERSION).thenApply(version -> version.number() > 0);
    }

    /** Blocks. Unknown events are left out. */
    public Map<EventKey, Revisions> revisions(Collection<EventKey> keys) {
        return Revisions.load(redis, keys);
    }

    /** Blocks. The latest revision of each known event, in the order of the keys. */
    public List<StoredDecision> latest(List<EventKey> keys) {
        Map<EventKey, Revisions> known = revisions(keys);
        return at(keys.stream()
                .map(known::get)
                .filter(Objects::nonNull)
                .map(Revisions::latest)
                .toList());
    }

    /** Blocks. In the order of the positions, without those that Kafka no longer has. */
    public List<StoredDecision> at(Collection<Position> positions) {
        if (positions.isEmpty()) {
            return List.of();
        }
        Map<Position, StoredDecision> found = RedisStore.await(bodies(positions));
        return positions.stream().map(found::get).filter(Objects::nonNull).toList();
    }

    private CompletableFuture<Map<Position, StoredDecision>> bodies(Collection<Position> positions) {
        List<String> slots = positions.stream().map(DecisionProjection::bodyKey).toList();
        return redis.send("MGET", slots).thenCompose(reply -> {
            Map<Position, StoredDecision> found = new HashMap<>();
            for (Reply slot : reply.items()) {
                slot.optional()
                        .map(frame -> StoredDecision.fromFrame(frame.bytes()))
                        .ifPresent(decision -> found.put(decision.position(), decision));
            }
            List<Position> overwritten =
                    positions.stream().filter(at -> !found.containsKey(at)).toList();
            if (overwritten.isEmpty()) {
                return CompletableFuture.completedFuture(found);
            }
            return log.read(overwritten).thenApply(older -> {
                found.putAll(older);
                return found;
            });
        });
    }

    private static @Nullable Pending pending(Reply marker, Set<String> conflicts) {
        if (marker.isNil()) {
            return null;
        }
        String[] parts = marker.text().split(" ", 2);
        return conflicts.contains(parts[1]) ? null : new Pending(parts[1], Long.parseLong(parts[0]));
    }

    @Override
    public void close() {
        log.close();
    }
}

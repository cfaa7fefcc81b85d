package dev.weir.index.decision;

import dev.weir.index.follow.FollowerOffsets;
import dev.weir.index.follow.Position;
import dev.weir.index.redis.IndexUnavailableException;
import dev.weir.index.redis.RedisKeys;
import dev.weir.index.redis.RedisScript;
import dev.weir.index.redis.RedisStore;
import dev.weir.index.redis.Reply;
import dev.weir.index.redis.Slices;
import dev.weir.kafka.KafkaSettings;
import dev.weir.kit.batch.Batcher;
import dev.weir.kit.batch.EventLoops;
import dev.weir.model.event.EventKey;
import dev.weir.model.log.JoinSettings;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what {@link DecisionProjection} wrote. Failures are {@link IndexUnavailableException}s. */
@Singleton
public final class DecisionIndex {
    private static final RedisScript LOOK_UP = RedisScript.of("""
            local found = {redis.call('HGET', ARGV[1], 'caughtUpOn')}
            for at = 2, #ARGV, 3 do
              local revisions, marker, conflicts = ARGV[at], ARGV[at + 1], ARGV[at + 2]
              found[#found + 1] = redis.call('EXISTS', revisions, marker, conflicts) > 0 and
                {redis.call('GET', revisions), redis.call('GET', marker), redis.call('SMEMBERS', conflicts)}
            end
            return found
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
    private final Batcher<Question> questions = new Batcher<>(EventLoops.END_OF_TURN, this::ask);

    private record Question(EventKey key, CompletableFuture<Found> answer) {}

    private record Found(Reply reply, boolean caughtUp) {}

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

    DecisionIndex(RedisStore redis, KafkaSettings kafka) {
        this.redis = redis;
        this.log = new DecisionLogReader(kafka);
    }

    /** One round trip for a new id, shared with whatever else the caller's event loop asks in this turn. */
    public CompletableFuture<Lookup> lookUp(EventKey key) {
        CompletableFuture<Found> answer = new CompletableFuture<>();
        questions.add(new Question(key, answer));
        return answer.thenCompose(found -> lookupOf(found.reply(), found.caughtUp()));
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
        return FollowerOffsets.load(redis, DecisionProjection.NAME).thenApply(FollowerOffsets::caughtUp);
    }

    /** A decider, which passes on the job's progress, starts only once the log has a policy. */
    public CompletableFuture<Boolean> hasPolicy() {
        return redis.send("EXISTS", RedisKeys.PROGRESS).thenApply(found -> found.number() > 0);
    }

    /** Blocks. Unknown events are left out. */
    public Map<EventKey, Revisions> revisions(Collection<EventKey> keys) {
        return Revisions.load(redis, keys);
    }

    /** The latest revision of each known event, in the order of the keys. The stream blocks. */
    public Stream<StoredDecision> latest(List<EventKey> keys) {
        Map<EventKey, Revisions> known = revisions(keys);
        return at(keys.stream()
                .map(known::get)
                .filter(Objects::nonNull)
                .map(Revisions::latest)
                .toList());
    }

    /** In the order of the positions, without those that Kafka no longer has. The stream blocks. */
    public Stream<StoredDecision> at(List<Position> positions) {
        return Slices.of(positions, some -> RedisStore.await(firstBodies(some))).flatMap(Optional::stream);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Each question hears of the failure.
    private void ask(List<Question> batch) {
        List<String> keys = new ArrayList<>();
        for (Question question : batch) {
            EventKey key = question.key();
            keys.addAll(List.of(RedisKeys.revisions(key), RedisKeys.pending(key), RedisKeys.conflicts(key)));
        }
        redis.eval(LOOK_UP, RedisKeys.follower(DecisionProjection.NAME), keys)
                .thenAccept(reply -> {
                    boolean caughtUp = FollowerOffsets.isCaughtUp(redis, reply.get(0));
                    for (int i = 0; i < batch.size(); i++) {
                        batch.get(i).answer().complete(new Found(reply.get(i + 1), caughtUp));
                    }
                })
                .exceptionally(failure -> {
                    batch.forEach(question -> question.answer().completeExceptionally(failure));
                    return null;
                });
    }

    private CompletableFuture<Lookup> lookupOf(Reply reply, boolean caughtUp) {
        if (reply.isNil()) {
            return CompletableFuture.completedFuture(new Lookup(null, null, Set.of(), caughtUp));
        }
        Set<String> conflicts = Set.copyOf(reply.get(2).texts());
        if (reply.get(0).isNil()) {
            return CompletableFuture.completedFuture(
                    new Lookup(null, pending(reply.get(1), conflicts), conflicts, caughtUp));
        }
        Position latest = Revisions.parse(reply.get(0).text()).latest();
        return firstBodies(List.of(latest))
                .thenApply(found -> new Lookup(found.get(0).orElse(null), null, conflicts, caughtUp));
    }

    /** One slice: from the ring in Redis, and from Kafka where the ring has been overwritten. */
    private CompletableFuture<List<Optional<StoredDecision>>> firstBodies(List<Position> positions) {
        List<String> slots = positions.stream().map(DecisionProjection::bodyKey).toList();
        return Slices.firstValues(redis, slots).thenCompose(frames -> {
            List<Position> slice = positions.subList(0, frames.size());
            Map<Position, Optional<StoredDecision>> found = new HashMap<>();
            frames.stream()
                    .flatMap(frame -> frame.optional().stream())
                    .map(frame -> StoredDecision.fromFrame(frame.bytes()))
                    .forEach(decision -> found.put(decision.position(), Optional.of(decision)));
            List<Position> overwritten =
                    slice.stream().filter(at -> !found.containsKey(at)).toList();
            return log.readFirst(overwritten).thenApply(older -> {
                for (int i = 0; i < older.size(); i++) {
                    found.put(overwritten.get(i), older.get(i));
                }
                return slice.stream()
                        .takeWhile(found::containsKey)
                        .map(found::get)
                        .toList();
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

    @PreDestroy
    void close() {
        log.close();
    }
}

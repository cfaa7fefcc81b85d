package dev.weir.index.recent;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.weir.index.redis.RedisHealth;
import dev.weir.index.redis.RedisKeys;
import dev.weir.index.redis.RedisStore;
import dev.weir.index.redis.Reply;
import dev.weir.kit.Blocking;
import dev.weir.kit.batch.Batcher;
import dev.weir.kit.batch.EventLoops;
import dev.weir.model.event.Event;
import dev.weir.model.event.EventKey;
import dev.weir.model.json.Json;
import dev.weir.model.log.Input.EventPosted;
import jakarta.inject.Singleton;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The newest events in Redis, each with its latest revision or as pending. A miss proves nothing, so whatever is in
 * doubt is forgotten, and a Redis that is slow or away knows nothing.
 *
 * <p>Only events later than a floor are kept, and the floor rises past all that is forgotten. So a revision that is
 * made twice cannot come back in the place of a later one. What another server wrote does not count, as a restart or a
 * failover may lose writes, and so none of it is replicated or appended to Redis's file.
 */
@Singleton
public final class RecentEvents {
    private static final long PATIENCE_MILLIS = 200;
    private static final String SERVER = "server";
    private static final int HEADER_BYTES = 40;

    private final RedisStore redis;
    private final RedisHealth health;
    private final Batcher<Question> questions = new Batcher<>(EventLoops.END_OF_TURN, this::ask);

    private record Question(EventKey key, CompletableFuture<Lookup> answer) {}

    /**
     * An event that was answered 202 and has no decision yet.
     *
     * @param event only of a payment, for its outcomes
     */
    public record Pending(
            String contentHash, long timeMillis, @Nullable Event event) {
        public static Pending of(EventPosted posted, long timeMillis) {
            boolean payment = posted.event().type().equals(Event.TRANSACTION);
            return new Pending(posted.contentHash(), timeMillis, payment ? posted.event() : null);
        }

        private byte[] content() {
            return (event == null ? contentHash : contentHash + " " + Json.text(event)).getBytes(UTF_8);
        }

        private static Pending stored(long timeMillis, byte[] content) {
            String[] parts = new String(content, UTF_8).split(" ", 2);
            return new Pending(
                    parts[0], timeMillis, parts.length == 1 ? null : Json.read(parts[1].getBytes(UTF_8), Event.class));
        }
    }

    /** All that is known of one id: one of the two, or neither. */
    public record Lookup(
            @Nullable StoredDecision latest, @Nullable Pending pending) {
        public static final Lookup NOTHING = new Lookup(null, null);

        /** Of the event that has the id, decided or not. */
        public @Nullable String contentHash() {
            if (latest != null) {
                return latest.contentHash();
            }
            return pending == null ? null : pending.contentHash();
        }
    }

    RecentEvents(RedisStore redis, RedisHealth health) {
        this.redis = redis;
        this.health = health;
    }

    /** One round trip, shared with whatever else the caller's event loop asks in this turn. It never fails. */
    public CompletableFuture<Lookup> lookUp(EventKey key) {
        CompletableFuture<Lookup> answer = new CompletableFuture<>();
        questions.add(new Question(key, answer));
        return answer;
    }

    /** Gives what is known of the id afterwards. It never fails. */
    public CompletableFuture<Lookup> markPending(EventKey key, Pending pending) {
        Entry entry = new Entry(key, pending.timeMillis(), Entry.PENDING, pending.content());
        RecentWrite write = new RecentWrite(List.of(entry), 0, null, false);
        return promptly(() -> send(write).thenApply(RecentEvents::lookupOf), Lookup.NOTHING);
    }

    /** True only if it is certain that no outcome of this payment has been decided. It never fails. */
    public CompletableFuture<Boolean> hasNoOutcome(EventKey payment) {
        return lookUp(Entry.outcomeMarkOf(payment.id()))
                .thenCombine(lookUp(payment), (mark, known) -> mark.pending() == null && known.latest() != null);
    }

    /** Whether a decider has written here. It never fails. */
    public CompletableFuture<Boolean> hasDecider() {
        return promptly(
                () -> redis.send("HEXISTS", RedisKeys.RECENT_EVENTS, SERVER).thenApply(reply -> reply.number() == 1),
                false);
    }

    /** Blocks until Redis has forgotten every event, and will take none up to this time again. */
    public void forgetUpTo(long timeMillis) {
        announce(new RecentWrite(List.of(), 0, timeMillis, true));
    }

    /** Blocks until the entries are stored and announced, in that order. */
    void announce(RecentWrite write) {
        Blocking.await(send(write));
    }

    private CompletableFuture<Reply> send(RecentWrite write) {
        return redis.eval(RecentWrite.SCRIPT, write.arguments(redis.serverId()));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It never fails.
    private void ask(List<Question> batch) {
        List<String> ids = batch.stream().map(question -> question.key().text()).toList();
        promptly(
                        () -> redis.send("HMGET", RedisKeys.RECENT_EVENTS, SERVER, ids)
                                .thenApply(this::lookupsOf),
                        List.<Lookup>of())
                .thenAccept(found -> {
                    for (int i = 0; i < batch.size(); i++) {
                        batch.get(i).answer().complete(found.isEmpty() ? Lookup.NOTHING : found.get(i));
                    }
                });
    }

    private <T> CompletableFuture<T> promptly(Supplier<CompletableFuture<T>> call, T otherwise) {
        return health.isUp()
                ? call.get()
                        .exceptionally(failure -> otherwise)
                        .completeOnTimeout(otherwise, PATIENCE_MILLIS, MILLISECONDS)
                : completedFuture(otherwise);
    }

    private List<Lookup> lookupsOf(Reply serverAndEntries) {
        Reply server = serverAndEntries.get(0);
        return server.isNil() || !server.text().equals(redis.serverId())
                ? List.of()
                : serverAndEntries.items().stream()
                        .skip(1)
                        .map(RecentEvents::lookupOf)
                        .toList();
    }

    private static Lookup lookupOf(Reply entry) {
        if (entry.isNil()) {
            return Lookup.NOTHING;
        }
        byte[] stored = entry.bytes();
        String[] header = new String(stored, 0, Math.min(stored.length, HEADER_BYTES), US_ASCII).split(" ", 3);
        byte[] content = Arrays.copyOfRange(stored, header[0].length() + header[1].length() + 2, stored.length);
        return switch (Integer.parseInt(header[0])) {
            case Entry.PENDING -> new Lookup(null, Pending.stored(Long.parseLong(header[1]), content));
            case Entry.REPEATED -> Lookup.NOTHING;
            default -> new Lookup(StoredDecision.fromFrame(content), null);
        };
    }
}

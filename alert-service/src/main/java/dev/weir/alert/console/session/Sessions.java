package dev.weir.alert.console.session;

import dev.weir.alert.console.web.Note;
import dev.weir.index.redis.RedisKeys;
import dev.weir.index.redis.RedisStore;
import dev.weir.kit.auth.Caller;
import dev.weir.kit.auth.Role;
import dev.weir.kit.keys.KeyRing;
import dev.weir.model.json.Json;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Sessions, kept in Redis so that every instance knows them. One holds a person as JSON, or else the hash of the key that
 * began it, and then lasts no longer than that key.
 */
@Singleton
final class Sessions {
    private static final Duration KEY_LIFETIME = Duration.ofHours(12);
    private static final Duration NOTE_LIFETIME = Duration.ofMinutes(1);

    private final RedisStore redis;
    private final KeyRing keys;
    private final ProviderSettings provider;

    Sessions(RedisStore redis, KeyRing keys, ProviderSettings provider) {
        this.provider = provider;
        this.redis = redis;
        this.keys = keys;
    }

    /** Empty unless it is a live key of a viewer or above. */
    Optional<SessionToken> begin(String key) {
        return keys.verify(key).filter(live -> live.may(Role.VIEWER)).map(live -> begin(live.hash(), KEY_LIFETIME));
    }

    SessionToken begin(Person person) {
        return begin(Json.text(person), provider.sessionLength());
    }

    Optional<Caller> resume(SessionToken token) {
        return redis.call("GET", sessionKey(token))
                .optional()
                .flatMap(holder -> holder.text().startsWith("{")
                        ? Optional.<Caller>of(Json.read(holder.bytes(), Person.class))
                        : keys.table().withHash(holder.text()));
    }

    void end(SessionToken token) {
        redis.call("DEL", sessionKey(token), notesKey(token));
    }

    void leaveNotes(SessionToken token, List<Note> notes) {
        redis.call("SET", notesKey(token), Json.bytes(notes), "EX", NOTE_LIFETIME.toSeconds());
    }

    List<Note> takeNotes(SessionToken token) {
        return redis.call("GETDEL", notesKey(token))
                .optional()
                .map(notes -> List.of(Json.read(notes.bytes(), Note[].class)))
                .orElse(List.of());
    }

    private SessionToken begin(String holder, Duration lifetime) {
        SessionToken token = SessionToken.random();
        redis.call("SET", sessionKey(token), holder, "EX", lifetime.toSeconds());
        return token;
    }

    private static String sessionKey(SessionToken token) {
        return RedisKeys.PREFIX + "console-session:" + token.id();
    }

    private static String notesKey(SessionToken token) {
        return RedisKeys.PREFIX + "console-notice:" + token.id();
    }
}

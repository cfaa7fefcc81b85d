package dev.weir.alert.index;

import dev.weir.index.follow.Follower;
import dev.weir.index.redis.RedisStore;
import dev.weir.index.redis.Reply;
import dev.weir.index.redis.Slices;
import dev.weir.model.json.Json;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Reads the JSON values that the projections wrote. */
public final class Stored {
    private Stored() {}

    public static <T> Optional<T> one(Reply reply, Class<T> type) {
        return reply.optional().map(value -> Json.read(value.bytes(), type));
    }

    /** Without the absent ones. */
    public static <T> List<T> all(List<Reply> replies, Class<T> type) {
        return replies.stream().flatMap(reply -> one(reply, type).stream()).toList();
    }

    /** Each id that has a value, with that value, fetched a slice at a time. The stream blocks. */
    public static <I, T> Stream<Map.Entry<I, T>> each(
            RedisStore redis, List<I> ids, Function<I, String> keyOf, Class<T> type) {
        Iterator<I> inStep = ids.iterator();
        return Slices.values(redis, ids.stream().map(keyOf).toList()).flatMap(reply -> {
            I id = inStep.next();
            return one(reply, type).map(value -> Map.entry(id, value)).stream();
        });
    }

    /** Reads between two checks, so that a rebuild is answered with 503 and not with part of the truth. */
    public static <T> T whole(Follower follower, Supplier<T> read) {
        follower.requireCaughtUp();
        T result = read.get();
        follower.requireCaughtUp();
        return result;
    }
}

package dev.weir.alert.index;

import dev.weir.kit.redis.Follower;
import dev.weir.kit.redis.Reply;
import dev.weir.model.json.Json;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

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

    /** Reads between two checks, so that a rebuild is answered with 503 and not with part of the truth. */
    public static <T> T whole(Follower follower, Supplier<T> read) {
        follower.requireCaughtUp();
        T result = read.get();
        follower.requireCaughtUp();
        return result;
    }
}

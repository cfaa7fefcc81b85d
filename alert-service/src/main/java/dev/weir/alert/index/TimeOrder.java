package dev.weir.alert.index;

import dev.weir.index.redis.RedisStore;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Ids that begin with a time, so that a sorted set in text order holds them by time, and ties in a fixed order. */
public final class TimeOrder {
    private static final int DIGITS = 15;

    private TimeOrder() {}

    /** Sorts before every id of that time. */
    public static String floor(long timeMillis) {
        String digits = Long.toString(Math.max(0, timeMillis));
        return "0".repeat(DIGITS - digits.length()) + digits;
    }

    public static String id(long timeMillis, String rest) {
        return floor(timeMillis) + "/" + rest;
    }

    public static Instant time(String id) {
        return Instant.ofEpochMilli(Long.parseLong(id.substring(0, DIGITS)));
    }

    public static String rest(String id) {
        return id.substring(DIGITS + 1);
    }

    /** The ids below one bound and at or above another. */
    public static List<String> newestFirst(
            RedisStore redis, String key, @Nullable String below, String floor, int count) {
        return redis.call("ZREVRANGEBYLEX", key, below == null ? "+" : "(" + below, "[" + floor, "LIMIT", 0, count)
                .texts();
    }
}

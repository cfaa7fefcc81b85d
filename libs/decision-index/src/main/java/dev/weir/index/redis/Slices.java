package dev.weir.index.redis;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** Fetches values of any size a slice at a time, so that a reader holds one slice however many values it goes through. */
public final class Slices {
    /** A slice ends with the value that takes it to this size. */
    public static final int MAX_BYTES = 1 << 20;

    private static final int MAX_KEYS = 250;

    private static final RedisScript GET_FIRST = RedisScript.of("""
            local values, bytesLeft = {}, tonumber(ARGV[1])
            for at = 2, #ARGV do
              local value = redis.call('GET', ARGV[at])
              values[at - 1] = value
              bytesLeft = bytesLeft - (value and #value or 0)
              if bytesLeft <= 0 then break end
            end
            return values
            """);

    private record Slice<V>(int end, List<V> values) {}

    private Slices() {}

    /** One reply for each key, in their order. The stream blocks. */
    public static Stream<Reply> values(RedisStore redis, List<String> keys) {
        return of(keys, some -> RedisStore.await(firstValues(redis, some)));
    }

    /** The replies for as many of the first keys as make one slice. */
    public static CompletableFuture<List<Reply>> firstValues(RedisStore redis, List<String> keys) {
        return redis.eval(GET_FIRST, MAX_BYTES, keys).thenApply(Reply::items);
    }

    /** The function gives one value for each of the first keys that it is asked for, and for one at least. */
    public static <K, V> Stream<V> of(List<K> keys, Function<List<K>, List<V>> fetchFirst) {
        IntFunction<Slice<V>> from = start -> {
            List<K> next = keys.subList(start, Math.min(keys.size(), start + MAX_KEYS));
            List<V> values = next.isEmpty() ? List.of() : fetchFirst.apply(next);
            return new Slice<>(start + values.size(), values);
        };
        return Stream.iterate(from.apply(0), slice -> !slice.values().isEmpty(), slice -> from.apply(slice.end()))
                .flatMap(slice -> slice.values().stream());
    }
}

package dev.weir.index.follow;

import dev.weir.index.redis.Commands;
import dev.weir.index.redis.RedisKeys;
import dev.weir.index.redis.RedisScript;
import dev.weir.index.redis.RedisStore;
import dev.weir.index.redis.Reply;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.kafka.common.TopicPartition;

/**
 * How far a follower has come, as Redis holds it.
 *
 * @param stored the offsets as they were read, for the compare-and-set
 * @param caughtUp whether the follower has reached the end of its topics since Redis last started or was wiped
 */
public record FollowerOffsets(String stored, Map<TopicPartition, Long> offsets, boolean caughtUp) {
    static final FollowerOffsets NONE = new FollowerOffsets("", Map.of(), false);

    private static final RedisScript ADVANCE = RedisScript.of("""
            if (redis.call('HGET', ARGV[1], 'offsets') or '') ~= ARGV[2] then return 0 end
            local function keep(key, millis)
              if redis.call('PTTL', key) < tonumber(millis) then redis.call('PEXPIRE', key, millis) end
            end
            local at = 5
            while at <= #ARGV do
              local last, name, key = at + tonumber(ARGV[at]), ARGV[at + 1], ARGV[at + 2]
              if name == 'highest' then
                redis.call('ZADD', key, 'GT', unpack(ARGV, at + 5, last))
                redis.call('ZREMRANGEBYRANK', key, '0', ARGV[at + 4])
                keep(key, ARGV[at + 3])
              elseif name == 'announce' then
                redis.set_repl(redis.REPL_NONE)
                redis.call('SET', key, ARGV[at + 3], 'PXAT', ARGV[at + 4])
                redis.set_repl(redis.REPL_ALL)
                redis.call('PUBLISH', ARGV[at + 5], ARGV[at + 3])
              elseif name == 'keep' then
                keep(key, ARGV[at + 3])
              else
                redis.call(unpack(ARGV, at + 1, last))
              end
              at = last + 1
            end
            redis.call('HSET', ARGV[1], 'offsets', ARGV[3], 'caughtUpOn', ARGV[4])
            return 1
            """);

    public static CompletableFuture<FollowerOffsets> load(RedisStore redis, String follower) {
        return redis.send("HMGET", RedisKeys.follower(follower), "offsets", "caughtUpOn")
                .thenApply(reply -> {
                    String stored = reply.get(0).optional().map(Reply::text).orElse("");
                    return new FollowerOffsets(stored, parse(stored), isCaughtUp(redis, reply.get(1)));
                });
    }

    public static boolean isCaughtUp(RedisStore redis, Reply caughtUpOn) {
        return !caughtUpOn.isNil() && caughtUpOn.text().equals(redis.serverId());
    }

    /** The offset of the first record that is not applied yet. */
    public long next(TopicPartition partition) {
        return offsets.getOrDefault(partition, 0L);
    }

    public boolean hasReached(Map<TopicPartition, Long> wanted) {
        return wanted.entrySet().stream().allMatch(one -> next(one.getKey()) >= one.getValue());
    }

    /**
     * Runs the commands and moves the offsets on, or does nothing if Redis no longer holds these offsets.
     *
     * @param caughtUpOn given the new offsets, the id of the server on which they count as caught up, or ""
     */
    Optional<FollowerOffsets> advance(
            RedisStore redis,
            String follower,
            Map<TopicPartition, Long> reached,
            Function<FollowerOffsets, String> caughtUpOn,
            Commands commands) {
        Map<TopicPartition, Long> merged = new HashMap<>(offsets);
        reached.forEach((partition, offset) -> merged.merge(partition, offset, Math::max));
        String text = merged.entrySet().stream()
                .map(one -> one.getKey().topic() + ":" + one.getKey().partition() + ":" + one.getValue())
                .sorted()
                .collect(Collectors.joining(" "));
        String server = caughtUpOn.apply(new FollowerOffsets(text, merged, caughtUp));
        List<Object> arguments = new ArrayList<>(List.of(RedisKeys.follower(follower), stored, text, server));
        for (List<Object> command : commands.all()) {
            arguments.add(command.size());
            arguments.addAll(command);
        }
        boolean applied = RedisStore.await(redis.eval(ADVANCE, arguments)).number() == 1;
        return applied ? Optional.of(new FollowerOffsets(text, merged, !server.isEmpty())) : Optional.empty();
    }

    private static Map<TopicPartition, Long> parse(String stored) {
        Map<TopicPartition, Long> offsets = new HashMap<>();
        for (String one : stored.split(" ", -1)) {
            String[] parts = one.split(":", -1);
            if (parts.length == 3) {
                offsets.put(new TopicPartition(parts[0], Integer.parseInt(parts[1])), Long.parseLong(parts[2]));
            }
        }
        return offsets;
    }
}

package dev.weir.index.recent;

import dev.weir.index.redis.RedisKeys;
import dev.weir.index.redis.RedisScript;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One write to {@link RecentEvents}. Redis stores the entries, announces them, and forgets the oldest past a fixed size.
 *
 * @param expiredMillis events up to this time are forgotten
 * @param presentMillis the floor, if all must be forgotten; only a decider gives it
 * @param afresh whether an earlier entry may have been lost
 */
public record RecentWrite(
        List<Entry> entries, long expiredMillis, @Nullable Long presentMillis, boolean afresh) {
    /** With what Redis needs to hold each entry. */
    private static final int MAX_BYTES = 64 << 20;

    /** An entry is stored as its rank, its time and its content, apart by spaces. */
    public static final RedisScript SCRIPT = RedisScript.of("""
            local events, times, channel, limit, server, expired, present, afresh = unpack(ARGV, 1, 8)
            local state = redis.call('HMGET', events, 'server', 'floor', 'bytes')
            local floor, bytes = tonumber(state[2]) or 0, tonumber(state[3]) or 0
            local function size(id) return redis.call('HSTRLEN', events, id) + 2 * #id + 250 end
            local function timeAt(place) return tonumber(redis.call('ZRANGE', times, place, place, 'WITHSCORES')[2]) end
            local function forgetUpTo(time)
              floor = math.max(floor, time)
              for _, id in ipairs(redis.call('ZRANGEBYSCORE', times, '-inf', floor)) do
                bytes = bytes - size(id)
                redis.call('HDEL', events, id)
                redis.call('ZREM', times, id)
              end
            end

            redis.set_repl(redis.REPL_NONE)
            if state[1] ~= server or afresh == 'true' then
              if present == '' then return false end
              floor, bytes = math.max(floor, tonumber(present), timeAt(-1) or 0), 0
              redis.call('UNLINK', events, times)
            end
            forgetUpTo(tonumber(expired))
            for at = 9, #ARGV, 4 do
              local id, time, rank, content = unpack(ARGV, at, at + 3)
              local oldRank, oldTime = string.match(redis.call('HGET', events, id) or '', '^(%d+) (%d+)')
              local wins = not oldRank or tonumber(rank) > tonumber(oldRank)
                or (rank == '0' and oldRank == '0' and tonumber(time) < tonumber(oldTime))
              if wins and tonumber(time) > floor then
                if oldRank then bytes = bytes - size(id) end
                redis.call('HSET', events, id, rank .. ' ' .. time .. ' ' .. content)
                redis.call('ZADD', times, time, id)
                bytes = bytes + size(id)
              end
              if rank ~= '0' then redis.call('PUBLISH', channel, content) end
            end
            while bytes > tonumber(limit) do forgetUpTo(timeAt(0)) end
            redis.call('HSET', events, 'server', server, 'floor', floor, 'bytes', bytes)
            return present == '' and redis.call('HGET', events, ARGV[9])
            """);

    public List<Object> arguments(String serverId) {
        List<Object> arguments = new ArrayList<>(List.of(
                RedisKeys.RECENT_EVENTS,
                RedisKeys.RECENT_TIMES,
                RedisKeys.OUTCOMES,
                MAX_BYTES,
                serverId,
                expiredMillis,
                Objects.toString(presentMillis, ""),
                afresh));
        entries.forEach(
                one -> arguments.addAll(List.of(one.key().text(), one.timeMillis(), one.rank(), one.content())));
        return arguments;
    }
}

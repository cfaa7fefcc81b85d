package dev.weir.index.webhook;

import dev.weir.index.follow.FollowerOffsets;
import dev.weir.index.redis.RedisKeys;
import dev.weir.index.redis.RedisScript;
import dev.weir.index.redis.RedisStore;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * The right to send to one endpoint, which one courier holds at a time. It is granted, and due deliveries are handed
 * out under it, only while the index has caught up, so a Redis that is being rebuilt sends nothing old.
 */
public final class WebhookLease {
    /** How long a killed instance holds its endpoints up. */
    public static final Duration TERM = Duration.ofSeconds(6);

    private static final int MAX_SURPLUS = 500;

    private static final RedisScript ACQUIRE = RedisScript.of("""
            if redis.call('HGET', ARGV[4], 'caughtUpOn') ~= ARGV[5] then return false end
            return redis.call('SET', ARGV[1], ARGV[2], 'NX', 'PX', ARGV[3])
            """);

    private static final RedisScript EXPIRE = RedisScript.of("""
            if redis.call('GET', ARGV[1]) == ARGV[2] then redis.call('PEXPIRE', ARGV[1], ARGV[3]) end
            """);

    private static final RedisScript LOOK = RedisScript.of("""
            local lease, token, follower, endpoint, deliveries, due, delivered, failed, dueBy, limit, kept, most =
              unpack(ARGV, 1, 12)
            if redis.call('GET', lease) ~= token then return false end
            local records, surplus = {}, {}
            for i, id in ipairs(redis.call('ZRANGEBYSCORE', due, '-inf', dueBy, 'LIMIT', 0, limit)) do
              records[i] = redis.call('HGET', deliveries, id)
            end
            for _, log in ipairs({delivered, failed}) do
              local over = math.min(redis.call('ZCARD', log) - kept, tonumber(most))
              if over > 0 then
                for _, id in ipairs(redis.call('ZRANGE', log, 0, over - 1)) do surplus[#surplus + 1] = id end
              end
            end
            return {redis.call('HGET', follower, 'caughtUpOn'), redis.call('HMGET', endpoint, unpack(ARGV, 13)),
                    redis.call('ZCARD', due), redis.call('ZCARD', failed), records, surplus}
            """);

    private final RedisStore redis;
    private final String id;
    private final String token = UUID.randomUUID().toString();

    /**
     * An endpoint at one moment.
     *
     * @param due the records of pending deliveries, earliest first
     * @param surplus the ids of some finished deliveries beyond those that are kept
     */
    public record Look(WebhookRow row, List<String> due, List<String> surplus) {}

    private WebhookLease(RedisStore redis, String id) {
        this.redis = redis;
        this.id = id;
    }

    public static Optional<WebhookLease> acquire(RedisStore redis, String endpointId) {
        WebhookLease lease = new WebhookLease(redis, endpointId);
        return RedisStore.await(redis.eval(
                        ACQUIRE,
                        WebhookKeys.lease(endpointId),
                        lease.token,
                        TERM.toMillis(),
                        RedisKeys.follower(WebhookIndex.FOLLOWER),
                        redis.serverId()))
                .optional()
                .map(granted -> lease);
    }

    public String endpointId() {
        return id;
    }

    /** A lease that is lost stays lost. */
    public void renew() {
        expireIn(TERM);
    }

    public void release() {
        expireIn(Duration.ZERO);
    }

    /** Empty if the lease is lost, or Redis has restarted and not yet caught up. */
    public Optional<Look> look(long dueByMillis, int limit, int finishedKept) {
        return RedisStore.await(redis.eval(
                        LOOK,
                        WebhookKeys.lease(id),
                        token,
                        RedisKeys.follower(WebhookIndex.FOLLOWER),
                        WebhookKeys.endpoint(id),
                        WebhookKeys.deliveries(id),
                        WebhookKeys.due(id),
                        WebhookKeys.log(id, WebhookKeys.DELIVERED),
                        WebhookKeys.log(id, WebhookKeys.FAILED),
                        dueByMillis,
                        limit,
                        finishedKept,
                        MAX_SURPLUS,
                        WebhookKeys.FIELDS))
                .optional()
                .filter(reply -> FollowerOffsets.isCaughtUp(redis, reply.get(0)))
                .map(reply -> new Look(
                        WebhookRow.of(id, reply.get(1), reply.get(2), reply.get(3)),
                        reply.get(4).texts(),
                        reply.get(5).texts()));
    }

    private void expireIn(Duration term) {
        RedisStore.await(redis.eval(EXPIRE, WebhookKeys.lease(id), token, term.toMillis()));
    }
}

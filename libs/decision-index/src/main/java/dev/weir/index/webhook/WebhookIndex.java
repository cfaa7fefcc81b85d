package dev.weir.index.webhook;

import dev.weir.index.redis.Commands;
import dev.weir.index.redis.RedisScript;
import dev.weir.index.redis.RedisStore;
import dev.weir.index.redis.Reply;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads what {@link WebhookWrites} wrote. Every call blocks. */
public final class WebhookIndex {
    /** The name of the follower that writes it. */
    public static final String FOLLOWER = "webhooks";

    private static final int REPLIES_PER_ROW = 3;
    private static final RedisScript PAGE = RedisScript.of("""
            local found = redis.call('ZREVRANGEBYSCORE', ARGV[1], ARGV[3], '-inf', 'WITHSCORES', 'LIMIT', 0, ARGV[4])
            local page = {}
            for i = 1, #found, 2 do
              page[#page + 1] = {found[i + 1], redis.call('HGET', ARGV[2], found[i])}
            end
            return page
            """);

    private final RedisStore redis;

    /** A delivery's latest record, and its offset on the control topic. */
    public record Logged(long offset, String record) {}

    public WebhookIndex(RedisStore redis) {
        this.redis = redis;
    }

    /** Every endpoint, with the deleted ones that are not yet swept away. */
    public List<WebhookRow> rows() {
        return rows(redis.call("SMEMBERS", WebhookKeys.ENDPOINTS).texts());
    }

    public WebhookRow row(String id) {
        return rows(List.of(id)).get(0);
    }

    /** The records of those deliveries that exist. */
    public List<String> deliveries(String id, Collection<String> deliveryIds) {
        if (deliveryIds.isEmpty()) {
            return List.of();
        }
        return redis.call("HMGET", WebhookKeys.deliveries(id), deliveryIds).items().stream()
                .filter(reply -> !reply.isNil())
                .map(Reply::text)
                .toList();
    }

    /** The latest first, from below the given offset. */
    public List<Logged> log(String id, @Nullable String status, @Nullable Long below, int limit) {
        String key = status == null ? WebhookKeys.log(id) : WebhookKeys.log(id, status);
        String top = "(" + Objects.requireNonNullElse(below, Long.MAX_VALUE);
        return RedisStore.await(redis.eval(PAGE, key, WebhookKeys.deliveries(id), top, limit)).items().stream()
                .map(pair -> new Logged(
                        Long.parseLong(pair.get(0).text()), pair.get(1).text()))
                .toList();
    }

    private List<WebhookRow> rows(List<String> ids) {
        Commands reads = new Commands();
        for (String id : ids) {
            reads.add("HMGET", WebhookKeys.endpoint(id), WebhookKeys.FIELDS);
            reads.add("ZCARD", WebhookKeys.due(id));
            reads.add("ZCARD", WebhookKeys.log(id, WebhookKeys.FAILED));
        }
        List<Reply> replies = redis.callAll(reads);
        List<WebhookRow> rows = new ArrayList<>();
        for (int i = 0; i < ids.size(); i++) {
            int at = i * REPLIES_PER_ROW;
            rows.add(WebhookRow.of(ids.get(i), replies.get(at), replies.get(at + 1), replies.get(at + 2)));
        }
        return rows;
    }
}

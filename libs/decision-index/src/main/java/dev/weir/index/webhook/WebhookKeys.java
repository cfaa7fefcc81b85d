package dev.weir.index.webhook;

import dev.weir.index.redis.RedisKeys;
import java.util.List;

/** The webhooks' keys in Redis. All but the leases are an index of the control topic. */
final class WebhookKeys {
    /** Set: every endpoint that has any other key. A deleted one stays until its deliveries are swept away. */
    static final String ENDPOINTS = RedisKeys.PREFIX + "webhooks";

    static final String REGISTERED = "registered";
    static final String CREATED_AT = "createdAt";
    static final String ROTATED = "rotated";
    static final String DISABLED = "disabled";
    static final String BOOKMARK = "bookmark";

    /** The fields of {@link #endpoint}. */
    static final List<String> FIELDS = List.of(REGISTERED, CREATED_AT, ROTATED, DISABLED, BOOKMARK);

    static final String PENDING = "pending";
    static final String DELIVERED = "delivered";
    static final String FAILED = "failed";
    static final List<String> STATUSES = List.of(PENDING, DELIVERED, FAILED);

    private WebhookKeys() {}

    /** Hash: the endpoint's latest record of each sort. Without a registration, it is deleted. */
    static String endpoint(String id) {
        return RedisKeys.PREFIX + "webhook:" + id;
    }

    /** Hash: each delivery's latest record, by its id. */
    static String deliveries(String id) {
        return endpoint(id) + ":deliveries";
    }

    /** Sorted set: the pending deliveries, by when they are due. */
    static String due(String id) {
        return endpoint(id) + ":due";
    }

    /** Sorted set: all deliveries, by the offset of their latest record. */
    static String log(String id) {
        return endpoint(id) + ":log";
    }

    /** Likewise for one status. */
    static String log(String id, String status) {
        return log(id) + ":" + status;
    }

    /** String, which expires: the token of the one courier that may send. */
    static String lease(String id) {
        return endpoint(id) + ":lease";
    }
}

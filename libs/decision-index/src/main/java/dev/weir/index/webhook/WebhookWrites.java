package dev.weir.index.webhook;

import dev.weir.index.redis.Commands;

/** The commands that index the webhooks' records. A record is stored as the log has it. */
public final class WebhookWrites {
    private final Commands out;
    private final String id;

    public WebhookWrites(Commands out, String endpointId) {
        this.out = out;
        this.id = endpointId;
    }

    public void register(byte[] record, long timeMillis) {
        set(WebhookKeys.REGISTERED, record);
        set(WebhookKeys.CREATED_AT, timeMillis);
    }

    public void rotate(byte[] record) {
        set(WebhookKeys.ROTATED, record);
    }

    public void disable(byte[] record) {
        set(WebhookKeys.DISABLED, record);
    }

    public void enable() {
        out.add("HDEL", WebhookKeys.endpoint(id), WebhookKeys.DISABLED);
    }

    public void bookmark(byte[] record) {
        set(WebhookKeys.BOOKMARK, record);
    }

    public void delete() {
        out.add("DEL", WebhookKeys.endpoint(id));
    }

    /** The end of a deleted endpoint, after the last of its deliveries. */
    public void swept() {
        delete();
        out.add("SREM", WebhookKeys.ENDPOINTS, id);
    }

    public void delivery(String deliveryId, String status, long dueAtMillis, long offset, byte[] record) {
        leaveStatus(deliveryId);
        out.add("SADD", WebhookKeys.ENDPOINTS, id);
        out.add("HSET", WebhookKeys.deliveries(id), deliveryId, record);
        out.add("ZADD", WebhookKeys.log(id), offset, deliveryId);
        out.add("ZADD", WebhookKeys.log(id, status), offset, deliveryId);
        if (status.equals(WebhookKeys.PENDING)) {
            out.add("ZADD", WebhookKeys.due(id), dueAtMillis, deliveryId);
        }
    }

    public void forget(String deliveryId) {
        leaveStatus(deliveryId);
        out.add("HDEL", WebhookKeys.deliveries(id), deliveryId);
        out.add("ZREM", WebhookKeys.log(id), deliveryId);
    }

    private void leaveStatus(String deliveryId) {
        out.add("ZREM", WebhookKeys.due(id), deliveryId);
        WebhookKeys.STATUSES.forEach(status -> out.add("ZREM", WebhookKeys.log(id, status), deliveryId));
    }

    private void set(String field, Object value) {
        out.add("SADD", WebhookKeys.ENDPOINTS, id);
        out.add("HSET", WebhookKeys.endpoint(id), field, value);
    }
}

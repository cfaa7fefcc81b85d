package dev.weir.index.webhook;

import dev.weir.index.redis.Reply;
import org.jspecify.annotations.Nullable;

/** What Redis holds of one endpoint: its latest records, as JSON. Without a registration, it is deleted. */
public record WebhookRow(
        String id,
        @Nullable String registered,
        long createdAtMillis,
        @Nullable String rotated,
        @Nullable String disabled,
        @Nullable String bookmark,
        long pending,
        long failed) {

    /** The fields come in the order of {@link WebhookKeys#FIELDS}. */
    static WebhookRow of(String id, Reply fields, Reply pending, Reply failed) {
        return new WebhookRow(
                id,
                text(fields.get(0)),
                fields.get(1).number(),
                text(fields.get(2)),
                text(fields.get(3)),
                text(fields.get(4)),
                pending.number(),
                failed.number());
    }

    private static @Nullable String text(Reply field) {
        return field.isNil() ? null : field.text();
    }
}

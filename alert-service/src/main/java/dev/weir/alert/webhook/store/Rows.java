package dev.weir.alert.webhook.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.alert.webhook.endpoint.Endpoint;
import dev.weir.alert.webhook.endpoint.EndpointChange;
import dev.weir.alert.webhook.outbox.Bookmark;
import dev.weir.alert.webhook.outbox.Delivery;
import dev.weir.index.webhook.WebhookRow;
import dev.weir.model.json.Json;
import java.time.Instant;
import java.util.Optional;

/** Reads the records that Redis holds. */
public final class Rows {
    private Rows() {}

    /** Empty if it is deleted. */
    public static Optional<Endpoint> endpoint(WebhookRow row) {
        return Optional.ofNullable(row.registered())
                .map(registered -> new Endpoint(
                        read(registered, EndpointChange.Registered.class),
                        Instant.ofEpochMilli(row.createdAtMillis()),
                        row.rotated() == null ? null : read(row.rotated(), EndpointChange.Rotated.class),
                        row.disabled() == null ? null : read(row.disabled(), EndpointChange.Disabled.class)));
    }

    public static Bookmark bookmark(WebhookRow row, Endpoint endpoint) {
        return row.bookmark() == null
                ? new Bookmark(row.id(), endpoint.registered().from(), Instant.EPOCH)
                : read(row.bookmark(), Bookmark.class);
    }

    public static Delivery delivery(String record) {
        return read(record, Delivery.class);
    }

    private static <T> T read(String record, Class<T> type) {
        return Json.read(record.getBytes(UTF_8), type);
    }
}

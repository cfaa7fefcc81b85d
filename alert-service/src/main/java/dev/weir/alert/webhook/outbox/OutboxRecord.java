package dev.weir.alert.webhook.outbox;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.weir.model.log.Wire;

/**
 * A part of an endpoint's outbox, on the control topic. Each record holds the whole state of its key, so compaction
 * loses nothing, and a key is deleted once it is of no more use.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = Wire.KIND)
@JsonSubTypes({
    @JsonSubTypes.Type(value = Delivery.class, name = "webhook-delivery.v1"),
    @JsonSubTypes.Type(value = Bookmark.class, name = "webhook-bookmark.v1")
})
public sealed interface OutboxRecord permits Delivery, Bookmark {
    String endpointId();

    String key();
}

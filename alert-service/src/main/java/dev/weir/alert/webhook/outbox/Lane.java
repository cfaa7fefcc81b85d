package dev.weir.alert.webhook.outbox;

import dev.weir.model.log.Topic;

/** A partition that endpoints hear from. Each has its own position in it. */
public record Lane(Topic topic, int partition) {
    public static final Lane CONTROL = new Lane(Topic.CONTROL, 0);
    public static final Lane REFERENCE = new Lane(Topic.REFERENCE, 0);
}

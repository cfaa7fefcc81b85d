package dev.weir.job.source;

import dev.weir.job.runtime.message.Message;
import org.jspecify.annotations.Nullable;

/**
 * One Kafka record, read.
 *
 * @param stampMillis what the record itself says of the time, which may be less than its predecessor said
 * @param message null for a tick
 */
record Fetched(
        String topic,
        int partition,
        long stampMillis,
        @Nullable Message message) {}

package dev.weir.alert.review;

import dev.weir.kit.redis.Position;
import dev.weir.kit.redis.StoredDecision;
import dev.weir.model.decision.Decision;
import org.jspecify.annotations.Nullable;

/**
 * The first copy of one revision, as the review index meets it.
 *
 * @param decidedMillis when Kafka appended it
 * @param previous where the revision before it lies, if there is one
 */
public record Revision(
        Decision decision,
        StoredDecision stored,
        long decidedMillis,
        @Nullable Position previous) {}

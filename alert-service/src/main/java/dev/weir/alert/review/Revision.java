package dev.weir.alert.review;

import dev.weir.index.decision.StoredDecision;
import dev.weir.index.follow.Position;
import dev.weir.model.decision.Decision;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The first copy of one revision, as the review index meets it.
 *
 * @param stored made only when asked for, as few revisions need their JSON
 * @param decidedMillis when Kafka appended it
 * @param previous where the revision before it lies, if there is one
 */
public record Revision(
        Decision decision,
        Supplier<StoredDecision> stored,
        long decidedMillis,
        @Nullable Position previous) {}

package dev.weir.alert.review.alerts;

import dev.weir.alert.review.AlertStatus;
import dev.weir.model.decision.Decision;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** An event whose verdict is or was review or block, with its latest revision. */
public record Alert(
        AlertStatus status,
        @Nullable String assignee,
        @Nullable String resolvedBy,
        @Nullable Instant resolvedAt,
        int comments,
        Decision decision) {}

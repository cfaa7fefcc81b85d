package dev.weir.alert.review.alerts;

import static java.util.Objects.requireNonNull;

import dev.weir.ledger.events.EventQueries;
import dev.weir.ledger.review.AlertStatus;
import dev.weir.ledger.review.Review;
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
        Decision decision) {

    static Alert of(EventQueries.Opened stored) {
        Review review = requireNonNull(stored.row().review());
        return new Alert(
                review.status(),
                review.assignee(),
                review.resolvedBy(),
                review.resolvedAt(),
                review.comments(),
                stored.decision());
    }
}

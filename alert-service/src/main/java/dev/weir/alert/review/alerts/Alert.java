package dev.weir.alert.review.alerts;

import static java.util.Objects.requireNonNull;

import dev.weir.ledger.events.EventQueries;
import dev.weir.ledger.label.Aftermath;
import dev.weir.ledger.review.AlertStatus;
import dev.weir.ledger.review.Review;
import dev.weir.model.decision.Decision;
import dev.weir.model.event.Label;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An event whose verdict is or was review or block, with its latest revision.
 *
 * @param rules those that fired in that revision, and then those that flagged an earlier one
 */
public record Alert(
        AlertStatus status,
        @Nullable String assignee,
        @Nullable String resolvedBy,
        @Nullable Instant resolvedAt,
        int comments,
        @Nullable Label label,
        @Nullable Instant labelTime,
        List<String> rules,
        Decision decision) {

    static Alert of(EventQueries.Opened stored) {
        return of(stored, requireNonNull(stored.row().review()));
    }

    static Alert of(EventQueries.Opened stored, Review review) {
        Aftermath labelled = Aftermath.of(stored.row().labels());
        Decision decision = stored.decision();
        return new Alert(
                review.status(),
                review.assignee(),
                review.resolvedBy(),
                review.resolvedAt(),
                review.comments(),
                labelled.label(),
                labelled.labelTime(),
                Stream.concat(
                                decision.reasons().stream().map(Decision.Reason::ruleName),
                                stored.row().standing().rules().stream())
                        .distinct()
                        .toList(),
                decision);
    }
}

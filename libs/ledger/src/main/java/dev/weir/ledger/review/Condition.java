package dev.weir.ledger.review;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;

/**
 * What must be true of a review. What is null does not count.
 *
 * @param assignee the empty text for nobody
 * @param noActionAfter an offset on the control topic
 */
public record Condition(
        @Nullable AlertStatus status,
        @Nullable String assignee,
        @Nullable Long noActionAfter) {
    public Condition(@Nullable AlertStatus status, @Nullable String assignee) {
        this(status, assignee, null);
    }

    /** Null if it would ask for nothing. */
    public static @Nullable Condition of(@Nullable AlertStatus status, @Nullable String assignee) {
        return status == null && assignee == null ? null : new Condition(status, assignee);
    }

    public static Condition untouchedSince(Seen seen) {
        return new Condition(null, null, seen.action());
    }

    public boolean holdsFor(Review review) {
        return (status == null || status == review.status())
                && (assignee == null || assignee.equals(requireNonNullElse(review.assignee(), "")))
                && (noActionAfter == null || review.lastAction() <= noActionAfter);
    }
}

package dev.weir.ledger.review;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What analysts have made of an alert. */
public record Review(
        AlertStatus status,
        @Nullable String assignee,
        @Nullable String resolvedBy,
        @Nullable Instant resolvedAt,
        int comments) {
    public static final Review UNTOUCHED = new Review(AlertStatus.OPEN, null, null, null, 0);

    public Review after(AlertAction action, Instant time) {
        if (action instanceof AlertAction.Resolved resolved) {
            boolean open = resolved.status() == AlertStatus.OPEN;
            int more = resolved.comment() == null ? 0 : 1;
            return new Review(
                    resolved.status(), assignee, open ? null : action.actor(), open ? null : time, comments + more);
        }
        return action instanceof AlertAction.Assigned assigned
                ? new Review(status, assigned.assignee(), resolvedBy, resolvedAt, comments)
                : new Review(status, assignee, resolvedBy, resolvedAt, comments + 1);
    }
}

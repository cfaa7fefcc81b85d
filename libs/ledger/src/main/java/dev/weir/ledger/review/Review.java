package dev.weir.ledger.review;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What analysts have made of an alert.
 *
 * @param lastAction the offset of the latest action on the control topic, or -1
 * @param arrival higher for an alert that reached the ledger later, whatever the time of its event
 */
public record Review(
        AlertStatus status,
        @Nullable String assignee,
        @Nullable String resolvedBy,
        @Nullable Instant resolvedAt,
        int comments,
        long lastAction,
        long arrival) {
    public static final Review UNTOUCHED = new Review(AlertStatus.OPEN, null, null, null, 0, -1, 0);

    public Review after(AlertAction action, long offset, Instant time) {
        if (action instanceof AlertAction.Resolved resolved) {
            boolean open = resolved.status() == AlertStatus.OPEN;
            int more = resolved.comment() == null ? 0 : 1;
            return new Review(
                    resolved.status(),
                    assignee,
                    open ? null : action.actor(),
                    open ? null : time,
                    comments + more,
                    offset,
                    arrival);
        }
        return action instanceof AlertAction.Assigned assigned
                ? new Review(status, assigned.assignee(), resolvedBy, resolvedAt, comments, offset, arrival)
                : new Review(status, assignee, resolvedBy, resolvedAt, comments + 1, offset, arrival);
    }
}

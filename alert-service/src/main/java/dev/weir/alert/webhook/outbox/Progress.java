package dev.weir.alert.webhook.outbox;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/**
 * How far the log has been read for one endpoint. An {@link Intake} moves it on only once the deliveries are durable, so
 * it may be written as a bookmark at any time. An old bookmark costs a second reading, and no second message.
 */
final class Progress {
    /** Far below what the log keeps, so that no delivery falls off it before the bookmark has passed its record. */
    private static final int MAX_QUEUED_AHEAD = Outbox.MAX_FINISHED / 10;

    /** Bookmarks are on the control topic themselves, so those that passed each record would call for the next. */
    private static final long MAX_CONTROL_RECORDS_READ_AGAIN = 50_000;

    private final Map<Lane, Long> positions;
    private Bookmark written;
    private Instant consideredAt;
    private int queuedAhead;

    Progress(Bookmark from, Instant now) {
        this.positions = from.positions();
        this.written = from;
        this.consideredAt = now;
    }

    /** A partition that was added after the endpoint is read from its start. */
    synchronized long position(Lane lane) {
        return positions.getOrDefault(lane, 0L);
    }

    synchronized void moveTo(Lane lane, long offset, int queued) {
        positions.put(lane, offset);
        queuedAhead += queued;
    }

    /** The caller must write it. One that only saves reading comes at most once in each gap. */
    synchronized Optional<Bookmark> nextBookmark(Instant quietUntil, Duration gap, Instant now) {
        boolean urgent = queuedAhead >= MAX_QUEUED_AHEAD || !quietUntil.equals(written.quietUntil());
        if (!urgent && now.isBefore(consideredAt.plus(gap))) {
            return Optional.empty();
        }
        consideredAt = now;
        Bookmark next = Bookmark.of(written.endpointId(), positions, quietUntil);
        long controlRecords = position(Lane.CONTROL) - requireNonNullElse(written.controlOffset(), 0L);
        boolean moved = queuedAhead > 0
                || !next.offsets().equals(written.offsets())
                || controlRecords < 0
                || controlRecords >= MAX_CONTROL_RECORDS_READ_AGAIN;
        if (!urgent && !moved) {
            return Optional.empty();
        }
        written = next;
        queuedAhead = 0;
        return Optional.of(next);
    }
}

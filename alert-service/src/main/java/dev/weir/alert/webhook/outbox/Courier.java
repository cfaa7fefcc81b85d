package dev.weir.alert.webhook.outbox;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import dev.weir.alert.webhook.endpoint.Endpoint;
import dev.weir.alert.webhook.endpoint.Subscription;
import dev.weir.alert.webhook.format.Result;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the {@link Sender} remembers of one endpoint: what is on its way, and when to look for more. It is that thread's,
 * apart from the endpoint and its {@link Progress}, which the intakes use too.
 */
final class Courier {
    /** No further request leaves for an endpoint while its bodies on their way are this long together. */
    private static final int MAX_CHARS_IN_FLIGHT = 1 << 20;

    private final Progress progress;
    private final Pace pace;
    private final Allowance allowance;
    private final Set<String> inFlight = new HashSet<>();
    private volatile EndpointRow row;
    private Standing standing;
    private int requests;
    private long charsInFlight;
    private Instant nextDue = Instant.EPOCH;
    private Instant heldUntil = Instant.EPOCH;
    private Instant servedAt = Instant.EPOCH;

    Courier(EndpointRow row, Allowance allowance, Instant now) {
        Endpoint endpoint = requireNonNull(row.endpoint());
        Bookmark bookmark = requireNonNullElseGet(row.bookmark(), () -> Bookmark.first(endpoint.registered()));
        this.row = row;
        this.allowance = allowance;
        this.progress = new Progress(bookmark, now);
        this.pace = new Pace(endpoint.format(), bookmark.quietUntil(), now);
        this.standing = row.failing() > 0 ? Standing.FAILING : Standing.UNTRIED;
    }

    String id() {
        return row.id();
    }

    Endpoint endpoint() {
        return requireNonNull(row.endpoint());
    }

    Subscription subscription() {
        return endpoint().registered().subscription();
    }

    @Nullable
    String merchantId() {
        return endpoint().merchantId();
    }

    Progress progress() {
        return progress;
    }

    Standing standing() {
        return standing;
    }

    Instant servedAt() {
        return servedAt;
    }

    boolean takesNews() {
        return row.isEnabled() && !isFull();
    }

    void update(EndpointRow changed) {
        row = changed;
        nextDue = Instant.EPOCH;
    }

    /** Whether it is worth asking the outbox what is due. */
    boolean isReady(Instant now) {
        return row.pending() > inFlight.size()
                && row.isEnabled()
                && !now.isBefore(heldUntil)
                && !pace.dueBy(isFull(), now).isBefore(nextDue)
                && pace.room(inFlight.size(), now) > 0
                && mayPost();
    }

    /** What may leave now, by request. */
    List<List<Delivery>> loads(Outbox.View outbox, Instant now) {
        int room = pace.room(inFlight.size(), now);
        int limit = room + inFlight.size();
        Instant by = pace.dueBy(isFull(), now);
        List<Delivery> due = outbox.due(id(), by, limit);
        servedAt = now;
        nextDue = due.size() == limit ? Instant.EPOCH : outbox.nextDue(id(), by);
        return Letters.loads(
                endpoint().format(),
                due.stream()
                        .filter(delivery -> !inFlight.contains(delivery.id()))
                        .limit(room)
                        .toList());
    }

    boolean mayPost() {
        return charsInFlight < MAX_CHARS_IN_FLIGHT && allowance.permits(standing, requests);
    }

    /** Some of the {@link #loads} did not leave, and are to be looked for again from that time. */
    void holdUntil(Instant time) {
        heldUntil = time;
        nextDue = Instant.EPOCH;
    }

    void posted(List<Delivery> carried, int bodyChars) {
        allowance.take(requests++, bodyChars);
        charsInFlight += bodyChars;
        carried.forEach(delivery -> inFlight.add(delivery.id()));
    }

    void ended(List<Delivery> carried, int bodyChars, Result result, Instant time) {
        allowance.giveBack(--requests, bodyChars);
        charsInFlight -= bodyChars;
        carried.forEach(delivery -> inFlight.remove(delivery.id()));
        standing = result.kind() == Result.Kind.DELIVERED ? Standing.ANSWERING : Standing.FAILING;
        pace.note(result, carried.size(), time);
    }

    Optional<Bookmark> nextBookmark(Duration gap, Instant now) {
        return progress.nextBookmark(pace.quietUntil(), gap, now);
    }

    private boolean isFull() {
        return row.pending() >= Outbox.MAX_PENDING;
    }
}

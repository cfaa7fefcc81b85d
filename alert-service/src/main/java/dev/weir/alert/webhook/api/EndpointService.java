package dev.weir.alert.webhook.api;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.weir.alert.ledger.Owners;
import dev.weir.alert.request.Page;
import dev.weir.alert.request.Paging;
import dev.weir.alert.webhook.endpoint.Endpoint;
import dev.weir.alert.webhook.endpoint.EndpointChange;
import dev.weir.alert.webhook.endpoint.RotationRequest;
import dev.weir.alert.webhook.endpoint.Sealer;
import dev.weir.alert.webhook.outbox.EndpointRow;
import dev.weir.alert.webhook.store.OutboxQueries;
import dev.weir.alert.webhook.store.WebhookStore;
import dev.weir.kit.auth.Caller;
import dev.weir.kit.http.ProblemException;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Shows and manages the endpoints in the scope of the request's caller. No other is found. Every call blocks. */
@Singleton
public final class EndpointService {
    private static final Pattern ID = Pattern.compile("wh_[0-9a-f]+");

    private final WebhookStore store;
    private final Sealer sealer;
    private final Caller caller;
    private final Clock clock;

    EndpointService(WebhookStore store, Sealer sealer, Caller caller, Clock clock) {
        this.store = store;
        this.sealer = sealer;
        this.caller = caller;
        this.clock = clock;
    }

    /** Oldest first. */
    public Page<EndpointView> list(@Nullable String merchantId, Paging paging) {
        Owners owners = Owners.in(caller.scope().narrowedTo(merchantId));
        long after = requireNonNullElse(offsetIn(paging), -1L);
        List<OutboxQueries.Placed> found = store.read(ledger -> ledger.endpoints(owners, after, paging.limit() + 1));
        Page<OutboxQueries.Placed> page = paging.cut(found, placed -> String.valueOf(placed.offset()));
        return new Page<>(
                page.items().stream().map(placed -> view(placed.row())).toList(), page.next());
    }

    public EndpointView get(String id) {
        return view(row(id));
    }

    public Endpoint find(String id) {
        return requireNonNull(row(id).endpoint());
    }

    public EndpointSecret rotate(String id, RotationRequest request) {
        Endpoint endpoint = find(id);
        String secret = request.secretFor(endpoint.format()).orElseGet(EndpointSecret::random);
        boolean chat = endpoint.format().isChat();
        Instant time = store.write(new EndpointChange.Rotated(
                id,
                caller.name(),
                sealer.seal(id, secret),
                chat || request.overlap().isZero() ? null : endpoint.sealedSecret(),
                clock.instant().plus(request.overlap())));
        return new EndpointSecret(id, chat ? null : secret, time);
    }

    /** Empty if only one secret signs anyway. */
    public Optional<Instant> endOverlap(String id) {
        return Optional.ofNullable(find(id).overlapEnd(clock.instant()))
                .map(end -> store.write(new EndpointChange.OverlapEnded(id, caller.name(), end)));
    }

    public Instant enable(String id) {
        return store.write(new EndpointChange.Enabled(find(id).id(), caller.name()));
    }

    public Instant disable(String id) {
        return store.write(new EndpointChange.Disabled(find(id).id(), caller.name(), "by " + caller.name()));
    }

    public void delete(String id) {
        store.write(new EndpointChange.Deleted(find(id).id(), caller.name()));
    }

    /** The cursors of endpoints and of deliveries are offsets of the control topic. */
    static @Nullable Long offsetIn(Paging paging) {
        String after = paging.after();
        if (after != null && !after.matches("[0-9]{1,18}")) {
            throw Paging.wrongCursor();
        }
        return after == null ? null : Long.valueOf(after);
    }

    private EndpointRow row(String id) {
        return Optional.of(id)
                .filter(ID.asMatchPredicate())
                .flatMap(checked -> store.read(ledger -> ledger.endpoint(checked)))
                .filter(row -> row.endpoint() != null
                        && caller.scope().covers(row.endpoint().merchantId()))
                .orElseThrow(() -> ProblemException.notFound("there is no webhook endpoint with this id"));
    }

    private EndpointView view(EndpointRow row) {
        Endpoint endpoint = requireNonNull(row.endpoint());
        return EndpointView.of(endpoint, endpoint.url(sealer), row, clock.instant());
    }
}

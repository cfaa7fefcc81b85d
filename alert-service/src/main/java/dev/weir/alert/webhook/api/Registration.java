package dev.weir.alert.webhook.api;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Striped;
import dev.weir.alert.ledger.Owners;
import dev.weir.alert.webhook.endpoint.Endpoint;
import dev.weir.alert.webhook.endpoint.EndpointChange;
import dev.weir.alert.webhook.endpoint.EndpointRequest;
import dev.weir.alert.webhook.endpoint.Sealer;
import dev.weir.alert.webhook.endpoint.Subscription;
import dev.weir.alert.webhook.format.Format;
import dev.weir.alert.webhook.net.TargetGuard;
import dev.weir.alert.webhook.net.TargetUrl;
import dev.weir.alert.webhook.store.OutboxQueries;
import dev.weir.alert.webhook.store.WebhookStore;
import dev.weir.kit.auth.Caller;
import dev.weir.kit.http.ProblemException;
import dev.weir.model.log.Topic;
import jakarta.inject.Singleton;
import java.net.UnknownHostException;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import org.jboss.logging.Logger;

/** Adds endpoints. One that repeats another is refused, as its receiver would get each message twice. It blocks. */
@Singleton
public final class Registration {
    private static final int MAX_OF_THE_INSTALLATION = 100;
    private static final int MAX_OF_A_MERCHANT = 20;
    private static final int MAX_OF_ALL_MERCHANTS = 10_000;

    private static final Logger LOG = Logger.getLogger(Registration.class);
    private static final int ID_BYTES = 10;

    private final WebhookStore store;
    private final TargetGuard guard;
    private final Sealer sealer;
    private final Caller caller;
    private final Striped<Lock> turnsByOwner = Striped.lock(64);

    Registration(WebhookStore store, TargetGuard guard, Sealer sealer, Caller caller) {
        this.store = store;
        this.guard = guard;
        this.sealer = sealer;
        this.caller = caller;
    }

    public EndpointSecret register(EndpointRequest request) {
        caller.requireScope(request.merchantId());
        check(TargetUrl.parse(request.url()));
        Lock turn = turnsByOwner.get(Owners.column(request.merchantId()));
        turn.lock();
        try {
            List<Endpoint> siblings = siblingsOf(request);
            Optional<Endpoint> twin = firstLike(request, siblings);
            if (twin.isPresent()) {
                throw exists(twin.get());
            }
            requireRoom(request, siblings.size());
            EndpointSecret made = write(request);

            // Another instance may have taken a retry of this call meanwhile. The log's order says which one stays.
            Optional<Endpoint> first = firstLike(request, siblingsOf(request));
            if (first.isPresent() && !first.get().id().equals(made.id())) {
                store.write(new EndpointChange.Deleted(made.id(), caller.name()));
                throw exists(first.get());
            }
            return made;
        } finally {
            turn.unlock();
        }
    }

    private EndpointSecret write(EndpointRequest request) {
        TargetUrl url = TargetUrl.parse(request.url());
        Format format = requireNonNull(request.format());
        Subscription subscription = request.subscription();
        String id = "wh_" + HexFormat.of().formatHex(EndpointSecret.randomBytes(ID_BYTES));
        String made = format.isChat() ? null : EndpointSecret.random();
        String secret = made == null ? request.secret() : made;
        Instant time = store.write(new EndpointChange.Registered(
                id,
                caller.name(),
                request.merchantId(),
                format,
                url.origin(),
                request.description(),
                subscription,
                sealer.seal(id, whole(url)),
                secret == null ? null : sealer.seal(id, secret),
                store.endsOf(Topic.DECISIONS),
                subscription.hearsOfReviews() ? store.endsOf(Topic.CONTROL).get(0) : null,
                subscription.hearsOfBrakes() ? store.endsOf(Topic.REFERENCE).get(0) : null));
        return new EndpointSecret(id, made, time);
    }

    /** The endpoints of the same merchant, or the installation's own, oldest first. */
    private List<Endpoint> siblingsOf(EndpointRequest request) {
        return store
                .read(ledger -> ledger.endpoints(Owners.exactly(request.merchantId()), -1, Integer.MAX_VALUE))
                .stream()
                .map(OutboxQueries.Placed::endpoint)
                .toList();
    }

    private Optional<Endpoint> firstLike(EndpointRequest request, List<Endpoint> siblings) {
        String url = whole(TargetUrl.parse(request.url()));
        return siblings.stream()
                .filter(endpoint -> endpoint.format() == request.format()
                        && endpoint.registered().subscription().isSameAs(request.subscription())
                        && whole(endpoint.url(sealer)).equals(url))
                .findFirst();
    }

    private void requireRoom(EndpointRequest request, int siblings) {
        if (request.merchantId() == null) {
            if (siblings >= MAX_OF_THE_INSTALLATION) {
                throw tooMany("there are " + MAX_OF_THE_INSTALLATION + " endpoints without a merchant");
            }
        } else if (siblings >= MAX_OF_A_MERCHANT) {
            throw tooMany("the merchant has " + MAX_OF_A_MERCHANT + " endpoints");
        } else if (store.read(OutboxQueries::countOfMerchantsEndpoints) >= MAX_OF_ALL_MERCHANTS) {
            throw tooMany("the merchants together have " + MAX_OF_ALL_MERCHANTS + " endpoints");
        }
    }

    /** An early answer for the user. What protects the network is the same check before each attempt. */
    private void check(TargetUrl url) {
        try {
            guard.addresses(url);
        } catch (UnknownHostException e) {
            LOG.warnf("The host of the new webhook endpoint at %s does not resolve yet", url.origin());
        }
    }

    private static String whole(TargetUrl url) {
        return url.origin() + url.pathAndQuery();
    }

    private static ProblemException tooMany(String count) {
        return ProblemException.conflict("too_many_endpoints", "url", count + " already; delete one first");
    }

    private static ProblemException exists(Endpoint twin) {
        return ProblemException.conflict(
                        "endpoint_exists",
                        "url",
                        "nothing was added, as the endpoint %s gets the same messages at this address already%s"
                                .formatted(
                                        twin.id(),
                                        (twin.enabled() ? "" : ", once it is enabled")
                                                + (twin.format().isChat() ? "" : "; if its secret is lost, rotate it")))
                .with("id", twin.id());
    }
}

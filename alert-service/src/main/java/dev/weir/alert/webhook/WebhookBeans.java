package dev.weir.alert.webhook;

import dev.weir.alert.webhook.endpoint.Sealer;
import dev.weir.alert.webhook.net.AddressRules;
import dev.weir.alert.webhook.net.PinnedTransport;
import dev.weir.alert.webhook.net.TargetGuard;
import dev.weir.alert.webhook.net.Transport;
import dev.weir.kit.keys.Secrets;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClientOptions;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;

/** Makes the plain Java parts injectable. */
@Singleton
class WebhookBeans {
    private static final Duration SHORTEST_TIMEOUT = Duration.ofSeconds(1);
    private static final Duration LONGEST_TIMEOUT = Duration.ofMinutes(5);

    /** The card hash key is the one secret that every instance is known to share and that never changes. */
    @Produces
    @Singleton
    Sealer sealer(Secrets secrets) {
        return new Sealer(secrets.cardHashKey());
    }

    @Produces
    @Singleton
    TargetGuard guard(WebhookSettings settings) {
        return new TargetGuard(
                new AddressRules(settings.allowedRanges().orElse(List.of())), TargetGuard.Resolver.SYSTEM);
    }

    @Produces
    @Singleton
    Transport.Factory transports(Vertx vertx, TargetGuard guard, WebhookSettings settings) {
        Duration timeout = settings.timeout();
        if (timeout.compareTo(SHORTEST_TIMEOUT) < 0 || timeout.compareTo(LONGEST_TIMEOUT) > 0) {
            throw new IllegalStateException("WEIR_WEBHOOKS_TIMEOUT must be from 1s to 5m");
        }
        return () -> new PinnedTransport(vertx, new HttpClientOptions(), guard, timeout);
    }
}

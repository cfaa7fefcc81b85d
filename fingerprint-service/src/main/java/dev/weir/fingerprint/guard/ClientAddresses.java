package dev.weir.fingerprint.guard;

import dev.weir.model.event.IpAddresses;
import inet.ipaddr.IPAddress;
import io.quarkus.runtime.Startup;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jboss.logging.Logger;

/** Reads the device's address off a request. */
@Singleton
@Startup
public final class ClientAddresses {
    private static final Logger LOG = Logger.getLogger(ClientAddresses.class);

    private final TrustedProxies proxies;
    private final AtomicBoolean hinted = new AtomicBoolean();

    ClientAddresses(GuardSettings settings) {
        this.proxies = new TrustedProxies(settings.trustedProxies().orElse(List.of()));
    }

    public IPAddress of(HttpServerRequest request) {
        List<String> forwardedFor = request.headers().getAll("X-Forwarded-For");
        if (!forwardedFor.isEmpty() && proxies.isEmpty() && !hinted.getAndSet(true)) {
            LOG.warn("X-Forwarded-For is ignored. Behind a proxy, set WEIR_FINGERPRINTS_TRUSTED_PROXIES,"
                    + " or all devices share the proxy's address and its rate limit");
        }
        // A link-local peer comes with its interface, as in fe80::1%eth0.
        String peer = request.remoteAddress().hostAddress().split("%", 2)[0];
        return proxies.clientOf(IpAddresses.address(peer).orElseThrow(), forwardedFor);
    }
}

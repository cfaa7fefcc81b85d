package dev.weir.fingerprint.guard;

import dev.weir.kit.http.ProblemException;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;
import org.jboss.logging.Logger;

/**
 * CORS for writes. A beacon has no preflight, so withholding a header would not stop it: a page of another origin is
 * refused outright. Apps and servers send no {@code Origin}, and pass.
 */
@Singleton
class OriginFilter {
    private static final Logger LOG = Logger.getLogger(OriginFilter.class);

    /** Before every other filter, so that a page can read their refusals. */
    private static final int PRIORITY = 1000;

    private final AllowedOrigins origins;
    private final Counter refused;

    OriginFilter(GuardSettings settings, MeterRegistry metrics) {
        this.origins = new AllowedOrigins(settings.allowedOrigins().orElse(List.of()));
        this.refused = PublicLimits.refusalCounter("origin", metrics);
        if (settings.allowedOrigins().isEmpty()) {
            LOG.warn("No web page may post fingerprints until WEIR_FINGERPRINTS_ALLOWED_ORIGINS names its origin");
        }
    }

    void register(@Observes Filters filters) {
        filters.register(this::check, PRIORITY);
    }

    private void check(RoutingContext http) {
        String origin = http.request().getHeader(HttpHeaders.ORIGIN);
        HttpMethod method = http.request().method();
        HttpServerResponse response = http.response();
        if (origin == null || method.equals(HttpMethod.GET) || method.equals(HttpMethod.HEAD)) {
            http.next();
        } else if (!origins.allows(origin)) {
            refused.increment();
            http.request().resume();
            ProblemException.forbidden("Origin", "Origin is not among WEIR_FINGERPRINTS_ALLOWED_ORIGINS")
                    .send(response);
        } else if (method.equals(HttpMethod.OPTIONS)) {
            allow(origin, response)
                    .putHeader(HttpHeaders.ACCESS_CONTROL_ALLOW_METHODS, "POST")
                    .putHeader(HttpHeaders.ACCESS_CONTROL_ALLOW_HEADERS, "Authorization, Content-Type")
                    .putHeader(HttpHeaders.ACCESS_CONTROL_MAX_AGE, "7200")
                    .setStatusCode(204)
                    .end();
        } else {
            allow(origin, response).putHeader(HttpHeaders.ACCESS_CONTROL_EXPOSE_HEADERS, "Retry-After");
            http.next();
        }
    }

    /** Weir has no use for cookies, but a beacon of JSON always asks to send them. */
    private static HttpServerResponse allow(String origin, HttpServerResponse response) {
        return response.putHeader(HttpHeaders.ACCESS_CONTROL_ALLOW_ORIGIN, origin)
                .putHeader(HttpHeaders.ACCESS_CONTROL_ALLOW_CREDENTIALS, "true")
                .putHeader(HttpHeaders.VARY, "Origin");
    }
}

package dev.weir.kit.http;

import io.quarkus.vertx.http.runtime.filters.Filters;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.regex.Pattern;

/** Answers what the server would otherwise refuse by itself, with no problem reply and with the URI in its log. */
@Singleton
class EarlyRefusals {
    /** After CORS, and before the server's own limit on bodies. */
    private static final int PRIORITY = 10;

    private static final Pattern BROKEN_ESCAPE = Pattern.compile("%(?![0-9a-fA-F]{2})");

    void register(@Observes Filters filters) {
        filters.register(EarlyRefusals::check, PRIORITY);
    }

    private static void check(RoutingContext http) {
        HttpServerRequest request = http.request();
        String length = request.getHeader(HttpHeaders.CONTENT_LENGTH);
        if (length != null && Long.parseLong(length) > BodyLimit.CEILING_BYTES) {
            refuse(http, new ProblemException(413, "body_too_large", "body", "body is larger than any call takes"));
        } else if (BROKEN_ESCAPE.matcher(request.uri()).find()) {
            refuse(http, new ProblemException(400, "malformed_url", "url", "url must spell a percent sign as %25"));
        } else {
            http.next();
        }
    }

    /** The body is discarded as it comes, because many clients read no reply until they have sent all of it. */
    private static void refuse(RoutingContext http, ProblemException problem) {
        http.request().resume();
        problem.send(http.response());
    }
}

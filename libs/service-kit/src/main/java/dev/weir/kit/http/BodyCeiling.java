package dev.weir.kit.http;

import io.quarkus.vertx.http.runtime.filters.Filters;
import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;

/** Refuses a huge body before the server does, which would give no problem reply. */
@Singleton
class BodyCeiling {
    /** After CORS, and before the server's own limit. */
    private static final int PRIORITY = 10;

    void register(@Observes Filters filters) {
        filters.register(BodyCeiling::check, PRIORITY);
    }

    private static void check(RoutingContext http) {
        String length = http.request().getHeader(HttpHeaders.CONTENT_LENGTH);
        if (length == null || Long.parseLong(length) <= BodyLimit.CEILING_BYTES) {
            http.next();
            return;
        }
        // The body is discarded as it comes, because many clients read no reply until they have sent all of it.
        http.request().resume();
        new ProblemException(413, "body_too_large", "body", "body is larger than any call takes").send(http.response());
    }
}

package dev.weir.alert.console.session;

import dev.weir.alert.console.web.Links;
import dev.weir.alert.console.web.Replies;
import dev.weir.kit.http.ProblemException;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Provider;
import jakarta.ws.rs.Priorities;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.Response;
import java.util.Optional;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;

/**
 * Guards every resource in the console's packages, so that a new page cannot forget to: all but the sign-in need a
 * session, and all but a GET need that session's CSRF token too.
 */
public class SessionGate {
    private static final String CONSOLE_PACKAGE = "dev.weir.alert.console";
    private static final String CSRF_HEADER = "Weir-CSRF";

    // Filters are made before the service's configuration is read.
    private final Provider<Sessions> sessions;

    SessionGate(Provider<Sessions> sessions) {
        this.sessions = sessions;
    }

    @ServerRequestFilter(priority = Priorities.AUTHORIZATION)
    public Optional<Response> check(ResourceInfo resource, RoutingContext http) {
        Class<?> pages = resource.getResourceClass();
        if (!pages.getPackageName().startsWith(CONSOLE_PACKAGE)) {
            return Optional.empty();
        }
        HttpServerRequest request = http.request();
        boolean reads =
                request.method().equals(HttpMethod.GET) || request.method().equals(HttpMethod.HEAD);
        if (!reads
                && Origins.isForeign(
                        request.getHeader("Sec-Fetch-Site"), request.getHeader("Origin"), request.getHeader("Host"))) {
            throw ProblemException.forbidden("Origin", "this request came from another site, so nothing was done");
        }
        if (pages == SignInPages.class || pages == Root.class) {
            return Optional.empty();
        }
        Optional<SessionToken> token = SessionCookie.in(http);
        Visit visit = token.flatMap(sessions.get()::resume).orElse(null);
        if (visit == null) {
            return Optional.of(toSignIn(http, reads));
        }
        visit.attachTo(http);
        if (!reads && !token.orElseThrow().isCsrfToken(request.getHeader(CSRF_HEADER))) {
            throw ProblemException.forbidden(
                    CSRF_HEADER, "nothing was done: load the page again, with JavaScript on, and try once more");
        }
        if (pages.isAnnotationPresent(AdminOnly.class) && !visit.isAdmin()) {
            throw ProblemException.forbidden("Cookie", "this page needs an admin key");
        }
        return Optional.empty();
    }

    private static Response toSignIn(RoutingContext http, boolean reads) {
        if (Replies.wantsFragment(http)) {
            return Replies.reload().status(Response.Status.FORBIDDEN).build();
        }
        String next = reads ? Origins.ownPage(http.request().uri()) : Links.HOME;
        return Replies.seeOther(Links.with(Links.SIGN_IN, "next", next.equals(Links.HOME) ? null : next))
                .build();
    }
}

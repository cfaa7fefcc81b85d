package dev.weir.alert.console.session;

import dev.weir.alert.console.web.Links;
import dev.weir.kit.http.ProblemException;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.Priorities;
import jakarta.ws.rs.container.ResourceInfo;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;

/** Refuses an action in the console that another site caused. All but the sign-in also need their session's token. */
public class ForgeryGuard {
    private static final String CSRF_HEADER = "Weir-CSRF";

    @ServerRequestFilter(priority = Priorities.AUTHORIZATION)
    public void check(ResourceInfo resource, RoutingContext http) {
        if (onlyReads(http) || !http.normalizedPath().startsWith(Links.HOME)) {
            return;
        }
        HttpServerRequest request = http.request();
        if (Origins.isForeign(
                request.getHeader("Sec-Fetch-Site"), request.getHeader("Origin"), request.getHeader("Host"))) {
            throw ProblemException.forbidden("Origin", "this request came from another site, so nothing was done");
        }
        if (resource.getResourceClass() != SignInPages.class
                && !Visit.of(http).isCsrfToken(request.getHeader(CSRF_HEADER))) {
            throw ProblemException.forbidden(
                    CSRF_HEADER,
                    "nothing was done, as this page lacks the token of your present sign-in. With JavaScript on,"
                            + " open the console in another tab, then send it again here");
        }
    }

    static boolean onlyReads(RoutingContext http) {
        HttpMethod method = http.request().method();
        return method.equals(HttpMethod.GET) || method.equals(HttpMethod.HEAD);
    }
}

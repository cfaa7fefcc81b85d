package dev.weir.kit.auth;

import dev.weir.kit.http.ProblemException;
import dev.weir.kit.http.Query;
import dev.weir.kit.keys.KeyRing;
import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Provider;
import jakarta.ws.rs.Priorities;
import jakarta.ws.rs.container.ResourceInfo;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;
import org.jspecify.annotations.Nullable;

/** Checks the key, then its role, before any of the body is read. */
public class KeyFilter {
    private static final String BEARER = "Bearer ";

    private final Map<Method, Access> accessByMethod = new ConcurrentHashMap<>();
    // Filters are made before the service's configuration is read, so the ring cannot be injected directly.
    private final Provider<KeyRing> keys;

    KeyFilter(Provider<KeyRing> keys) {
        this.keys = keys;
    }

    @ServerRequestFilter(priority = Priorities.AUTHENTICATION)
    public void check(ResourceInfo resource, RoutingContext http) {
        Access access = accessByMethod.computeIfAbsent(resource.getResourceMethod(), Access::to);
        if (access.open()) {
            return;
        }
        String key = presentedKey(http, access);
        if (key == null) {
            throw unauthorized("missing_key", "send a key as 'Authorization: Bearer KEY'");
        }
        Caller caller =
                keys.get().verify(key).orElseThrow(() -> unauthorized("unknown_key", "the key is unknown or revoked"));
        access.admit(caller.role());
        caller.attachTo(http);
    }

    private static @Nullable String presentedKey(RoutingContext http, Access access) {
        String header = http.request().getHeader(HttpHeaders.AUTHORIZATION);
        if (header != null && header.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
            return header.substring(BEARER.length()).strip();
        }
        return access.keyInQuery() ? Query.lenient(http).text("key") : null;
    }

    private static ProblemException unauthorized(String code, String detail) {
        return new ProblemException(401, code, "Authorization", detail);
    }
}

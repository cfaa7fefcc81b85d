package dev.weir.kit.auth;

import static java.util.Objects.requireNonNull;

import dev.weir.model.merchant.MerchantScope;
import io.quarkus.security.identity.SecurityIdentity;
import io.quarkus.security.runtime.QuarkusPrincipal;
import io.quarkus.security.runtime.QuarkusSecurityIdentity;
import io.quarkus.vertx.http.runtime.security.QuarkusHttpUser;
import io.vertx.ext.web.RoutingContext;
import org.jspecify.annotations.Nullable;

/**
 * Who makes a request, whether with a key or in a session. The one that is injected stands for the current request, and
 * fails outside of one.
 */
public interface Caller {
    /** Begins the name of somebody who signs in through a provider. No key's name holds a colon, and nor does Weir's own. */
    String PERSON_PREFIX = "sso:";

    /** What records give as their actor. */
    String name();

    Role role();

    MerchantScope scope();

    static Caller of(String name, Role role, MerchantScope scope) {
        return new KnownCaller(name, role, scope);
    }

    /** The identity must come from {@link #identity}. No other is taken for a caller. */
    static Caller of(SecurityIdentity identity) {
        return requireNonNull(identity.getAttribute(Caller.class.getName()), "the identity has no caller");
    }

    /** Only for a route with a role, as nobody is identified on the others. It is cheaper than the injected one. */
    static Caller of(RoutingContext http) {
        return of(((QuarkusHttpUser) requireNonNull(http.user(), "nobody is identified")).getSecurityIdentity());
    }

    /** What every way of signing in hands to Quarkus. */
    default SecurityIdentity identity() {
        return QuarkusSecurityIdentity.builder()
                .setPrincipal(new QuarkusPrincipal(name()))
                .addRoles(role().granted())
                .addAttribute(Caller.class.getName(), of(name(), role(), scope()))
                .build();
    }

    default boolean may(Role needed) {
        return role().includes(needed);
    }

    /** Throws the 403 for a write outside the scope. Null stands for what is the whole installation's. */
    default void requireScope(@Nullable String merchantId) {
        if (!scope().covers(merchantId)) {
            throw ScopeGuard.outOfScope(
                    "merchantId", "merchantId must be one of the merchants that you are limited to");
        }
    }
}

package dev.weir.alert.console.session;

import io.quarkus.security.identity.SecurityIdentity;
import jakarta.annotation.Priority;
import jakarta.enterprise.context.RequestScoped;
import jakarta.enterprise.inject.Alternative;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.security.Principal;

/** The OpenID extension would inject an access token for a {@link Principal}, and so nobody's name. */
@Singleton
final class CallerPrincipal {
    @Produces
    @Alternative
    @Priority(10)
    @RequestScoped
    Principal principal(SecurityIdentity identity) {
        return identity.getPrincipal();
    }
}

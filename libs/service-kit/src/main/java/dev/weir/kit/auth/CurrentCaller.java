package dev.weir.kit.auth;

import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.context.RequestScoped;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;

/** Makes the request's {@link Caller} injectable. */
@Singleton
final class CurrentCaller {
    @Produces
    @RequestScoped
    Caller caller(RoutingContext http) {
        return Caller.of(http);
    }
}

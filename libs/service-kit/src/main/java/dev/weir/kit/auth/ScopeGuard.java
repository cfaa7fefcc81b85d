package dev.weir.kit.auth;

import dev.weir.kit.http.ProblemException;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.Priority;
import jakarta.annotation.security.PermitAll;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.Priorities;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.container.DynamicFeature;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.FeatureContext;
import jakarta.ws.rs.ext.Provider;
import java.lang.annotation.Annotation;

/** Keeps a caller with a limited scope from every route that has a role and no {@link KnowsScopes}. */
@Provider
public class ScopeGuard implements DynamicFeature {
    private final RoutingContext http;

    ScopeGuard(RoutingContext http) {
        this.http = http;
    }

    public static ProblemException outOfScope(String field, String detail) {
        return new ProblemException(403, "out_of_scope", field, detail);
    }

    @Override
    public void configure(ResourceInfo resource, FeatureContext method) {
        if (has(resource, RolesAllowed.class)
                && !has(resource, KnowsScopes.class)
                && !resource.getResourceMethod().isAnnotationPresent(PermitAll.class)) {
            method.register(new WholeInstallationOnly(http));
        }
    }

    private static boolean has(ResourceInfo resource, Class<? extends Annotation> mark) {
        return resource.getResourceMethod().isAnnotationPresent(mark)
                || resource.getResourceClass().isAnnotationPresent(mark);
    }

    /** It runs after the role is checked, and before the parameters and the body are. */
    @Priority(Priorities.AUTHORIZATION)
    private record WholeInstallationOnly(RoutingContext http) implements ContainerRequestFilter {
        @Override
        public void filter(ContainerRequestContext request) {
            if (Caller.of(http).scope().limited()) {
                throw outOfScope(
                        "Authorization", "this concerns the whole installation, and you are limited to some merchants");
            }
        }
    }
}

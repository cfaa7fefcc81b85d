package dev.weir.alert.console.session;

import dev.weir.alert.console.web.Links;
import dev.weir.alert.role.ConsolePart;
import io.quarkus.oidc.OidcRequestContext;
import io.quarkus.oidc.OidcTenantConfig;
import io.quarkus.oidc.TenantConfigResolver;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Switches Quarkus's OpenID client on for the two requests of a sign-in, and off for all others, so that no token of the
 * provider's opens anything by itself. The provider is first called at the first sign-in.
 */
@Singleton
final class SingleSignOn implements TenantConfigResolver, ConsolePart {
    private final Optional<Provider> provider;
    private final OidcTenantConfig off =
            OidcTenantConfig.builder().tenantId("off").disableTenant().build();
    private final OidcTenantConfig on;

    SingleSignOn(ProviderSettings settings) {
        this.provider = Provider.of(settings);
        this.on = provider.map(Provider::tenant).orElse(off);
    }

    Optional<Provider> provider() {
        return provider;
    }

    /** Null if single sign-on is off. It names the host to which the provider will send the browser back. */
    @Nullable
    String link(String next) {
        return provider.map(known -> Links.with(known.origin() + Provider.START, "next", next))
                .orElse(null);
    }

    @Override
    public Uni<OidcTenantConfig> resolve(RoutingContext http, OidcRequestContext<OidcTenantConfig> blocking) {
        String path = http.normalizedPath();
        return Uni.createFrom().item(path.equals(Provider.START) || path.equals(Provider.CALLBACK) ? on : off);
    }
}

package dev.weir.alert.console.session;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Single sign-on through an OpenID provider. The first four come together, and without them it is off. */
@ConfigMapping(prefix = "weir.oidc")
public interface ProviderSettings {
    /** For {@link #merchantsClaim}: nobody is limited to merchants. */
    String NO_CLAIM = "none";

    Optional<URI> issuer();

    Optional<String> clientId();

    Optional<String> clientSecret();

    /** Where browsers reach this service, without a path. Behind a proxy, no request tells that reliably. */
    Optional<URI> consoleUrl();

    /** Asked for beside openid. */
    @WithDefault("email,profile")
    List<String> scopes();

    @WithDefault("email")
    String nameClaim();

    @WithDefault("weir_role")
    String roleClaim();

    @WithDefault("weir_merchants")
    String merchantsClaim();

    /** The provider is asked only at the sign-in, so rights that it takes away last this much longer at most. */
    @WithDefault("1h")
    Duration sessionLength();
}

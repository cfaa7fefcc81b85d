package dev.weir.alert.console.session;

import dev.weir.alert.console.web.Links;
import dev.weir.kit.keys.ApiKeys;
import io.quarkus.oidc.OidcTenantConfig;
import io.quarkus.oidc.runtime.OidcTenantConfig.ApplicationType;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The OpenID provider, from settings that are checked.
 *
 * @param origin the console's, as browsers see it
 */
record Provider(String issuer, String clientId, String clientSecret, String origin, List<String> scopes) {
    static final String START = Links.SIGN_IN + "/provider";
    static final String CALLBACK = Links.SIGN_IN + "/callback";

    /** How long a person may take at the provider. */
    static final Duration PATIENCE = Duration.ofMinutes(15);

    private static final Duration CONNECTION_TIMEOUT = Duration.ofSeconds(5);

    /** Empty if single sign-on is off. Throws if it is set up by halves, or unsafely. */
    static Optional<Provider> of(ProviderSettings settings) {
        if (Stream.of(settings.issuer(), settings.clientId(), settings.clientSecret(), settings.consoleUrl())
                .allMatch(Optional::isEmpty)) {
            return Optional.empty();
        }
        URI issuer = secure("WEIR_OIDC_ISSUER", settings.issuer());
        URI console = secure("WEIR_OIDC_CONSOLE_URL", settings.consoleUrl());
        if (!List.of("", "/", Links.HOME).contains(console.getRawPath())) {
            throw new IllegalStateException("WEIR_OIDC_CONSOLE_URL must have no path, as in https://weir.example.com");
        }
        if (settings.sessionLength().toSeconds() < 1) {
            throw new IllegalStateException("WEIR_OIDC_SESSION_LENGTH must be a second or more");
        }
        return Optional.of(new Provider(
                issuer.toString(),
                required("WEIR_OIDC_CLIENT_ID", settings.clientId()),
                required("WEIR_OIDC_CLIENT_SECRET", settings.clientSecret()),
                originOf(console),
                settings.scopes()));
    }

    /** The sign-in ends at the callback, with Weir's own session, so Quarkus is to redirect no further. */
    OidcTenantConfig tenant() {
        return OidcTenantConfig.authServerUrl(issuer)
                .tenantId("console")
                .applicationType(ApplicationType.WEB_APP)
                .clientId(clientId)
                .credentials(clientSecret)
                .connectionTimeout(CONNECTION_TIMEOUT)
                .authentication()
                .scopes(scopes)
                .redirectPath(origin + CALLBACK)
                .removeRedirectParameters(false)
                .pkceRequired()
                .nonceRequired()
                // A sign-in may end on another instance than it began on.
                .stateSecret(ApiKeys.hash("state " + clientSecret))
                .stateCookieAge(PATIENCE)
                .cookiePath(Links.SIGN_IN)
                .cookieForceSecure(!Origins.isPlainLoopback(origin))
                .end()
                .build();
    }

    @Override
    public String toString() {
        return issuer;
    }

    private static URI secure(String variable, Optional<URI> setting) {
        URI url = required(variable, setting);
        if (url.getHost() == null || !("https".equals(url.getScheme()) || Origins.isPlainLoopback(originOf(url)))) {
            throw new IllegalStateException(variable + " must be an https:// URL; http:// works only on localhost");
        }
        return url;
    }

    private static String originOf(URI url) {
        return url.getScheme() + "://" + url.getRawAuthority();
    }

    private static <T> T required(String variable, Optional<T> setting) {
        return setting.orElseThrow(() -> new IllegalStateException("single sign-on also needs " + variable));
    }
}

package dev.weir.alert.console.session;

import dev.weir.alert.console.web.Links;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.CookieSameSite;
import io.vertx.ext.web.RoutingContext;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The session's cookie. Lax lets a link from a chat open a page; no GET changes anything. */
final class SessionCookie {
    private static final String NAME = "weir_session";
    private static final String NEXT_PAGE = "weir_next";
    private static final String ATTRIBUTES = "; Path=" + Links.HOME + "; HttpOnly; SameSite=Lax";

    static final String REMOVED = NAME + "=; Max-Age=0" + ATTRIBUTES;

    private SessionCookie() {}

    /** Secure, except on plain HTTP to the browser's own machine, where Safari would drop it. */
    static String of(SessionToken token, @Nullable String origin) {
        return NAME + "=" + token.secret() + ATTRIBUTES + (Origins.isPlainLoopback(origin) ? "" : "; Secure");
    }

    /** Keeps the page that was wanted while its user is at the provider. */
    static Cookie remembering(String ownPage, String origin) {
        return Cookie.cookie(NEXT_PAGE, ownPage)
                .setPath(Provider.CALLBACK)
                .setMaxAge(Provider.PATIENCE.toSeconds())
                .setHttpOnly(true)
                .setSameSite(CookieSameSite.LAX)
                .setSecure(!Origins.isPlainLoopback(origin));
    }

    static @Nullable String remembered(RoutingContext http) {
        Cookie cookie = http.request().getCookie(NEXT_PAGE);
        return cookie == null ? null : cookie.getValue();
    }

    static Optional<SessionToken> in(RoutingContext http) {
        return Optional.ofNullable(http.request().getCookie(NAME)).map(cookie -> new SessionToken(cookie.getValue()));
    }
}

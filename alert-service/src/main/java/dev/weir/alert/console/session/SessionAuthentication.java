package dev.weir.alert.console.session;

import dev.weir.alert.console.web.Links;
import dev.weir.alert.console.web.Replies;
import io.quarkus.security.identity.IdentityProviderManager;
import io.quarkus.security.identity.SecurityIdentity;
import io.quarkus.vertx.http.runtime.security.ChallengeData;
import io.quarkus.vertx.http.runtime.security.HttpAuthenticationMechanism;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.vertx.UniHelper;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.HttpHeaders;

/** Identifies the console's users by their session's cookie, which opens nothing outside the console. */
@Singleton
final class SessionAuthentication implements HttpAuthenticationMechanism {
    private final Sessions sessions;

    SessionAuthentication(Sessions sessions) {
        this.sessions = sessions;
    }

    @Override
    public Uni<SecurityIdentity> authenticate(RoutingContext http, IdentityProviderManager providers) {
        SessionToken token = SessionCookie.in(http).orElse(null);
        if (token == null || !http.normalizedPath().startsWith(Links.HOME)) {
            return Uni.createFrom().nullItem();
        }
        return UniHelper.toUni(http.vertx().executeBlocking(() -> sessions.resume(token), false))
                .map(caller -> caller.map(known -> new Visit(sessions, token, known, http).attach())
                        .orElse(null));
    }

    /** Sends a stranger to the sign-in. A page that is open stays, and offers the sign-in itself. */
    @Override
    public Uni<ChallengeData> getChallenge(RoutingContext http) {
        if (Replies.wantsFragment(http)) {
            return Uni.createFrom().item(new ChallengeData(401, HttpHeaders.WWW_AUTHENTICATE, "Weir-Session"));
        }
        String next =
                ForgeryGuard.onlyReads(http) ? Origins.ownPage(http.request().uri()) : Links.HOME;
        String signIn = Links.with(Links.SIGN_IN, "next", next.equals(Links.HOME) ? null : next);
        return Uni.createFrom().item(new ChallengeData(303, HttpHeaders.LOCATION, signIn));
    }
}

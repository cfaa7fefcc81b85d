package dev.weir.alert.console.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import com.google.common.base.Throwables;
import dev.weir.alert.console.web.Links;
import dev.weir.alert.console.web.Replies;
import dev.weir.kit.http.ProblemException;
import dev.weir.kit.http.Query;
import dev.weir.model.input.InvalidInputException;
import dev.weir.model.json.Json;
import io.quarkus.oidc.IdTokenCredential;
import io.quarkus.oidc.runtime.OidcAuthenticationMechanism;
import io.quarkus.security.identity.IdentityProviderManager;
import io.quarkus.security.identity.SecurityIdentity;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.vertx.UniHelper;
import io.vertx.core.http.Cookie;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import java.time.Duration;
import java.util.Base64;
import org.jboss.logging.Logger;

/**
 * The way to the provider and back. Quarkus runs the code flow and verifies the ID token, and a session like a key's
 * then takes over. No thread waits for the provider, so one that hangs holds up nothing else.
 */
@PermitAll
@Path(Links.SIGN_IN)
public class ProviderPages {
    private static final Logger LOG = Logger.getLogger(ProviderPages.class);

    private static final Duration REPLY_TIMEOUT = Duration.ofSeconds(10);
    private static final String QUARKUS_SESSION_COOKIE = "q_session";

    private final SingleSignOn singleSignOn;
    private final OidcAuthenticationMechanism codeFlow;
    private final IdentityProviderManager identities;
    private final Sessions sessions;
    private final SignInPages signIn;
    private final Claims claims;

    ProviderPages(
            SingleSignOn singleSignOn,
            ProviderSettings settings,
            OidcAuthenticationMechanism codeFlow,
            IdentityProviderManager identities,
            Sessions sessions,
            SignInPages signIn) {
        this.singleSignOn = singleSignOn;
        this.codeFlow = codeFlow;
        this.identities = identities;
        this.sessions = sessions;
        this.signIn = signIn;
        this.claims = new Claims(settings.nameClaim(), settings.roleClaim(), settings.merchantsClaim());
    }

    @GET
    @Path("provider")
    public Uni<Response> leave(RoutingContext http) {
        Provider provider = provider();
        String next = Origins.ownPage(Query.lenient(http).text("next"));
        return codeFlow.getChallenge(http)
                .ifNoItem()
                .after(REPLY_TIMEOUT)
                .fail()
                .map(challenge -> {
                    http.response().addCookie(SessionCookie.remembering(next, provider.origin()));
                    Response.ResponseBuilder reply = Response.status(challenge.status);
                    challenge.getHeaders().forEach((name, value) -> reply.header(name.toString(), value));
                    return reply.build();
                })
                .onFailure()
                .recoverWithItem(failure -> {
                    LOG.warnf("The OpenID provider %s is out of reach: %s", provider, Throwables.getRootCause(failure));
                    return signIn.refused(503, next, "The provider is out of reach. Try again later, or use a key.");
                });
    }

    @GET
    @Path("callback")
    public Uni<Response> comeBack(RoutingContext http) {
        Provider provider = provider();
        String next = Origins.ownPage(SessionCookie.remembered(http));
        return codeFlow.authenticate(http, identities)
                .ifNoItem()
                .after(REPLY_TIMEOUT)
                .fail()
                .onItemOrFailure()
                .transformToUni((identity, failure) -> {
                    dropTokens(http);
                    if (identity != null) {
                        return UniHelper.toUni(
                                http.vertx().executeBlocking(() -> admit(identity, provider, next), false));
                    }
                    if (failure != null) {
                        LOG.warnf("A sign-in at %s has failed: %s", provider, Throwables.getRootCause(failure));
                    }
                    String problem = failure == null
                            ? "That sign-in took too long, was used already, or began elsewhere. Begin again."
                            : "The provider has not confirmed who you are. The service's log has the cause.";
                    return Uni.createFrom().item(signIn.refused(403, next, problem));
                });
    }

    private Response admit(SecurityIdentity identity, Provider provider, String next) {
        String token = identity.getCredential(IdTokenCredential.class).getToken();
        byte[] payload = Base64.getUrlDecoder()
                .decode(Splitter.on('.').splitToList(token).get(1).getBytes(UTF_8));
        try {
            SessionToken session = sessions.begin(claims.person(Json.read(payload, JsonNode.class)));
            return Replies.seeOther(next)
                    .header(HttpHeaders.SET_COOKIE, SessionCookie.of(session, provider.origin()))
                    .build();
        } catch (InvalidInputException e) {
            return signIn.refused(
                    403,
                    next,
                    "Your account has no access to Weir. At the provider, its claim " + e.getMessage() + ".");
        }
    }

    /** Quarkus would leave the provider's tokens in the browser, as a second session that Sign out does not end. */
    private static void dropTokens(RoutingContext http) {
        http.request().cookies().stream()
                .map(Cookie::getName)
                .filter(name -> name.startsWith(QUARKUS_SESSION_COOKIE))
                .toList()
                .forEach(http.response()::removeCookies);
    }

    private Provider provider() {
        return singleSignOn.provider().orElseThrow(() -> ProblemException.notFound("single sign-on is not set up"));
    }
}

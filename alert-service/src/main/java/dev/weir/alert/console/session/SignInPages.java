package dev.weir.alert.console.session;

import static java.util.Objects.requireNonNullElse;

import dev.weir.alert.console.web.Form;
import dev.weir.alert.console.web.Frame;
import dev.weir.alert.console.web.Links;
import dev.weir.alert.console.web.Replies;
import dev.weir.kit.http.Query;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import org.jspecify.annotations.Nullable;

/** All that a stranger gets to see. */
@PermitAll
@Path(Links.SIGN_IN)
public class SignInPages {
    private final Sessions sessions;
    private final SingleSignOn singleSignOn;

    @CheckedTemplate(basePath = "console/session")
    static class Templates {
        static native TemplateInstance signIn(
                Frame frame, String next, @Nullable String provider, @Nullable String problem);
    }

    SignInPages(Sessions sessions, SingleSignOn singleSignOn) {
        this.singleSignOn = singleSignOn;
        this.sessions = sessions;
    }

    @GET
    public Response form(RoutingContext http) {
        String next = Origins.ownPage(Query.lenient(http).text("next"));
        return Replies.html(Templates.signIn(Frame.STRANGER, next, singleSignOn.link(next), null));
    }

    @POST
    public Response signIn(byte[] body, RoutingContext http) {
        Form form = Form.of(body);
        String next = Origins.ownPage(form.text("next"));
        String origin = http.request().getHeader("Origin");
        if (Origins.isPlainRemote(origin)) {
            return refused(403, next, "Open the console over HTTPS. Plain HTTP works only on localhost.");
        }
        return sessions.begin(requireNonNullElse(form.text("key"), ""))
                .map(token -> Replies.seeOther(next)
                        .header(HttpHeaders.SET_COOKIE, SessionCookie.of(token, origin))
                        .build())
                .orElseGet(() -> refused(403, next, "That is not a live key of a viewer, reviewer, analyst or admin."));
    }

    Response refused(int status, String next, String problem) {
        return Replies.html(status, Templates.signIn(Frame.STRANGER, next, singleSignOn.link(next), problem));
    }
}

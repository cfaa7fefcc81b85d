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

    @CheckedTemplate(basePath = "console/session")
    static class Templates {
        static native TemplateInstance signIn(Frame frame, String next, @Nullable String problem);
    }

    SignInPages(Sessions sessions) {
        this.sessions = sessions;
    }

    @GET
    public Response form(RoutingContext http) {
        return Replies.html(Templates.signIn(
                Frame.STRANGER, Origins.ownPage(Query.lenient(http).text("next")), null));
    }

    @POST
    public Response signIn(byte[] body, RoutingContext http) {
        Form form = Form.of(body);
        String next = Origins.ownPage(form.text("next"));
        String origin = http.request().getHeader("Origin");
        if (Origins.isPlainRemote(origin)) {
            return refused(next, "Open the console over HTTPS. Plain HTTP works only on localhost.");
        }
        return sessions.begin(requireNonNullElse(form.text("key"), ""))
                .map(token -> Replies.seeOther(next)
                        .header(HttpHeaders.SET_COOKIE, SessionCookie.of(token, origin))
                        .build())
                .orElseGet(() -> refused(next, "That is not a live key of a viewer, reviewer, analyst or admin."));
    }

    private static Response refused(String next, String problem) {
        return Replies.html(403, Templates.signIn(Frame.STRANGER, next, problem));
    }
}

package dev.weir.alert.console.session;

import dev.weir.alert.console.web.Frame;
import dev.weir.alert.console.web.Links;
import dev.weir.alert.console.web.Replies;
import dev.weir.kit.auth.KnowsScopes;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;

@RolesAllowed("viewer")
@KnowsScopes
@Path(Links.HOME)
public class SessionPages {
    @CheckedTemplate(basePath = "console/session")
    static class Templates {
        static native TemplateInstance signedIn(Frame frame);
    }

    /** Where the tab ends that a page has opened because its sign-in had ended. */
    @GET
    @Path("signed-in")
    public Response signedIn(RoutingContext http) {
        return Replies.html(Templates.signedIn(Visit.of(http).bareFrame()));
    }

    @POST
    @Path("sign-out")
    public Response signOut(RoutingContext http) {
        Visit.of(http).end();
        return Replies.reload()
                .header(HttpHeaders.SET_COOKIE, SessionCookie.REMOVED)
                .build();
    }
}

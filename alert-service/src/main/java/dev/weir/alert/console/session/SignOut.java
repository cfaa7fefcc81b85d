package dev.weir.alert.console.session;

import dev.weir.alert.console.web.Links;
import dev.weir.alert.console.web.Replies;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;

@RolesAllowed("analyst")
@Path(Links.HOME + "/sign-out")
public class SignOut {
    @POST
    public Response signOut(RoutingContext http) {
        Visit.of(http).end();
        return Replies.reload()
                .header(HttpHeaders.SET_COOKIE, SessionCookie.REMOVED)
                .build();
    }
}

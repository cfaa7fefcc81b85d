package dev.weir.alert.console.session;

import dev.weir.alert.console.web.Links;
import dev.weir.alert.console.web.Replies;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;

/** The service's bare address leads to the console. */
@PermitAll
@Path("/")
public class Root {
    @GET
    public Response toConsole() {
        return Replies.seeOther(Links.HOME).build();
    }
}

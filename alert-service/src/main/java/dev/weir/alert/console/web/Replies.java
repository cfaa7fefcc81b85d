package dev.weir.alert.console.web;

import io.quarkus.qute.TemplateInstance;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;

/** The console's kinds of reply. Its forms are posted by htmx, which acts on the HX headers. */
public final class Replies {
    public static final String HTML = "text/html;charset=UTF-8";

    private Replies() {}

    public static boolean wantsFragment(RoutingContext http) {
        return http.request().getHeader("HX-Request") != null;
    }

    public static Response html(TemplateInstance template) {
        return html(200, template);
    }

    public static Response html(int status, TemplateInstance template) {
        return Response.status(status).type(HTML).entity(template.render()).build();
    }

    /** Fills this element, whatever the form's own target is. */
    public static Response inPlaceOf(String selector, TemplateInstance template) {
        return Response.fromResponse(html(template))
                .header("HX-Retarget", selector)
                .build();
    }

    /** The location stays relative, so that it is right behind any proxy. */
    public static Response.ResponseBuilder seeOther(String path) {
        return Response.status(Response.Status.SEE_OTHER).header(HttpHeaders.LOCATION, path);
    }

    public static Response open(String path) {
        return Response.noContent().header("HX-Redirect", path).build();
    }

    public static Response.ResponseBuilder reload() {
        return Response.noContent().header("HX-Refresh", "true");
    }
}

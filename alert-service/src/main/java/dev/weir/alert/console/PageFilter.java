package dev.weir.alert.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.alert.console.session.Visit;
import dev.weir.alert.console.web.Frame;
import dev.weir.alert.console.web.Links;
import dev.weir.alert.console.web.Replies;
import dev.weir.model.json.Json;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.core.HttpHeaders;
import java.util.Map;
import org.jboss.resteasy.reactive.server.ServerResponseFilter;

/** Gives every reply of the console its security headers, and turns the API's problem replies into pages. */
public class PageFilter {
    private static final Map<String, String> HEADERS = Map.of(
            "Content-Security-Policy",
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
                    + " form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
            "X-Content-Type-Options",
            "nosniff",
            "Referrer-Policy",
            "same-origin",
            "Cache-Control",
            "no-store");

    @CheckedTemplate(basePath = "console")
    static class Templates {
        static native TemplateInstance errorPage(Frame frame, Trouble trouble);

        static native TemplateInstance error(Trouble trouble);
    }

    @ServerResponseFilter
    public void finish(ContainerResponseContext reply, RoutingContext http) {
        String path = requireNonNullElse(http.request().path(), "");
        if (!path.equals("/") && !path.startsWith(Links.HOME)) {
            return;
        }
        HEADERS.forEach(reply.getHeaders()::putSingle);
        if (reply.getStatus() >= 400 && reply.getEntity() instanceof byte[] problem) {
            Frame frame = Visit.frameOfError(http);
            boolean ofAction = http.request().method().equals(HttpMethod.POST);
            Trouble trouble = Trouble.of(Json.read(problem, JsonNode.class), ofAction, !frame.equals(Frame.STRANGER));
            TemplateInstance page =
                    Replies.wantsFragment(http) ? Templates.error(trouble) : Templates.errorPage(frame, trouble);
            reply.getHeaders().putSingle(HttpHeaders.CONTENT_TYPE, Replies.HTML);
            reply.setEntity(page.render().getBytes(UTF_8));
        }
    }
}

package dev.weir.alert.console.webhooks;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.alert.console.session.Visit;
import dev.weir.alert.console.web.Form;
import dev.weir.alert.console.web.Frame;
import dev.weir.alert.console.web.Links;
import dev.weir.alert.console.web.Pager;
import dev.weir.alert.console.web.Replies;
import dev.weir.alert.request.Page;
import dev.weir.alert.request.Paging;
import dev.weir.alert.request.RequestBodies;
import dev.weir.alert.webhook.api.EndpointSecret;
import dev.weir.alert.webhook.api.EndpointService;
import dev.weir.alert.webhook.api.EndpointView;
import dev.weir.alert.webhook.api.Registration;
import dev.weir.alert.webhook.endpoint.EndpointRequest;
import dev.weir.alert.webhook.format.Notice;
import dev.weir.kit.auth.KnowsScopes;
import dev.weir.kit.http.Query;
import dev.weir.model.input.InvalidInputException;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.List;

/** Lists endpoints, and adds one. A secret goes into one reply, and not into a note, which Redis would hold. */
@RolesAllowed("admin")
@KnowsScopes
@Path(Links.WEBHOOKS)
public class WebhookPages {
    private final Registration registration;
    private final EndpointService endpoints;

    @CheckedTemplate(basePath = "console/webhooks")
    static class Templates {
        static native TemplateInstance page(Frame frame, List<EndpointView> endpoints, Pager pager);

        static native TemplateInstance added(
                Frame frame, List<EndpointView> endpoints, Pager pager, EndpointView endpoint, String secret);
    }

    WebhookPages(Registration registration, EndpointService endpoints) {
        this.registration = registration;
        this.endpoints = endpoints;
    }

    @GET
    public Response page(RoutingContext http) {
        Frame frame = Visit.of(http).frame("webhooks");
        String after = Query.lenient(http).text("after");
        Page<EndpointView> page = endpoints.list(frame.merchantId(), Paging.of(after, Paging.DEFAULT_LIMIT));
        return Replies.html(
                Templates.page(frame, page.items(), Pager.of(frame.keeping(Links.WEBHOOKS), after, page.next())));
    }

    /** The secret takes the form's place, so that a second click finds nothing to send. */
    @POST
    public Response register(byte[] body, RoutingContext http) {
        Visit visit = Visit.of(http);
        Frame frame = visit.bareFrame();
        EndpointSecret made = registration.register(request(Form.of(body)));
        EndpointView endpoint = endpoints.get(made.id());
        if (made.secret() == null) {
            return visit.doneAndOpen(frame.keeping(WebhookFormats.href(endpoint)), "The endpoint is added.");
        }
        Page<EndpointView> page = endpoints.list(frame.merchantId(), Paging.of(null, Paging.DEFAULT_LIMIT));
        Pager pager = Pager.of(frame.keeping(Links.WEBHOOKS), null, page.next());
        return Response.fromResponse(Replies.html(Templates.added(frame, page.items(), pager, endpoint, made.secret())))
                .header("HX-Retarget", "#webhooks")
                .build();
    }

    private static EndpointRequest request(Form form) {
        ObjectNode request =
                form.json("format", "description", "secret", "merchantId").put("url", form.required("url"));
        if (form.has("verdicts")) {
            form.all("verdicts").forEach(request.putArray("verdicts")::add);
            request.withArray("types").add(Notice.Type.CREATED.jsonName()).add(Notice.Type.REVISED.jsonName());
        }
        form.all("types").forEach(type -> request.withArray("types").add(type));
        if (!request.has("types")) {
            throw new InvalidInputException("verdicts", "must have one ticked, unless another sort of message is");
        }
        return RequestBodies.read(request, EndpointRequest.class);
    }
}

package dev.weir.alert.console.webhooks;

import static java.util.Objects.requireNonNullElse;

import dev.weir.alert.console.session.Visit;
import dev.weir.alert.console.web.Form;
import dev.weir.alert.console.web.Formats;
import dev.weir.alert.console.web.Frame;
import dev.weir.alert.console.web.Links;
import dev.weir.alert.console.web.Pager;
import dev.weir.alert.console.web.Replies;
import dev.weir.alert.request.Choices;
import dev.weir.alert.request.Page;
import dev.weir.alert.request.Paging;
import dev.weir.alert.webhook.api.DeliveryFilter;
import dev.weir.alert.webhook.api.DeliveryService;
import dev.weir.alert.webhook.api.DeliveryView;
import dev.weir.alert.webhook.api.EndpointService;
import dev.weir.alert.webhook.api.EndpointView;
import dev.weir.alert.webhook.endpoint.Endpoint;
import dev.weir.alert.webhook.endpoint.EndpointChange;
import dev.weir.alert.webhook.endpoint.RotationRequest;
import dev.weir.kit.auth.KnowsScopes;
import dev.weir.kit.http.ProblemException;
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

/** One endpoint, with its deliveries and its buttons. */
@RolesAllowed("admin")
@KnowsScopes
@Path(Links.WEBHOOKS + "/endpoint")
public class EndpointPages {
    private final EndpointService endpoints;
    private final DeliveryService deliveries;

    @CheckedTemplate(basePath = "console/webhooks")
    static class Templates {
        static native TemplateInstance endpoint(
                Frame frame,
                EndpointView endpoint,
                String rotation,
                String here,
                String status,
                List<DeliveryView> deliveries,
                Pager pager);

        static native TemplateInstance settings(EndpointView endpoint, String rotation, String secret);
    }

    EndpointPages(EndpointService endpoints, DeliveryService deliveries) {
        this.endpoints = endpoints;
        this.deliveries = deliveries;
    }

    @GET
    public Response endpoint(RoutingContext http) {
        Query query = Query.lenient(http);
        String id = query.required("id");
        String rotation = rotationOf(endpoints.find(id));
        EndpointView endpoint = endpoints.get(id);
        String status = query.text("status");
        String after = query.text("after");
        Page<DeliveryView> page = deliveries.log(
                id,
                status == null ? null : Choices.named("status", status, DeliveryFilter.class),
                Paging.of(after, Paging.DEFAULT_LIMIT));
        Frame frame = Visit.of(http).frame("webhooks");
        String here = frame.keeping(WebhookFormats.href(endpoint));
        Pager pager = Pager.of(Links.with(here, "status", status), after, page.next());
        return Replies.html(Templates.endpoint(
                frame, endpoint, rotation, here, requireNonNullElse(status, ""), page.items(), pager));
    }

    @POST
    public Response act(byte[] body, RoutingContext http) {
        Visit visit = Visit.of(http);
        Form form = Form.of(body);
        String action = form.required("do");
        Endpoint endpoint = endpoints.find(form.required("id"));
        String id = endpoint.id();
        return switch (action) {
            case "redeliver" ->
                visit.done("Queued "
                        + deliveries.redeliver(id, form.required("delivery")).id() + " again.");
            case "test" ->
                visit.done("Queued the test event " + deliveries.test(id).id() + ".");
            case "rotate" -> rotate(endpoint, form, visit);
            case "end-overlap" -> visit.done(endOverlap(endpoint, form));
            case "enable" -> visit.done(enable(endpoint));
            case "disable" -> visit.done(disable(endpoint));
            case "delete" -> {
                endpoints.delete(id);
                yield visit.doneAndOpen(Links.WEBHOOKS, "Deleted the endpoint " + id + ".");
            }
            default -> throw new InvalidInputException("do", "must name one of the page's buttons");
        };
    }

    private Response rotate(Endpoint endpoint, Form form, Visit visit) {
        requireRotationAsShown(endpoint, form);
        String id = endpoint.id();
        String secret = endpoints
                .rotate(id, new RotationRequest(form.text("secret"), null))
                .secret();
        if (secret == null) {
            return visit.done("The new secret is saved, and the previous one no longer signs.");
        }
        TemplateInstance settings = Templates.settings(endpoints.get(id), rotationOf(endpoints.find(id)), secret);
        return Response.fromResponse(Replies.html(settings))
                .header("HX-Retarget", "#settings")
                .header("HX-Reswap", "outerHTML")
                .build();
    }

    private String endOverlap(Endpoint endpoint, Form form) {
        requireRotationAsShown(endpoint, form);
        return endpoints.endOverlap(endpoint.id()).isPresent()
                ? "The previous secret no longer signs."
                : "Nothing was changed. The overlap had ended already.";
    }

    private String enable(Endpoint endpoint) {
        return endpoint.enabled()
                ? "Nothing was changed. The endpoint was enabled already."
                : "Enabled at " + Formats.shown(endpoints.enable(endpoint.id())) + ".";
    }

    private String disable(Endpoint endpoint) {
        EndpointChange.Disabled earlier = endpoint.disabled();
        return earlier == null
                ? "Disabled at " + Formats.shown(endpoints.disable(endpoint.id())) + "."
                : "Nothing was changed. The endpoint was disabled already: " + earlier.reason() + ".";
    }

    /** After a rotation that the page has not seen, either button would drop the secret that the receiver still has. */
    private static void requireRotationAsShown(Endpoint endpoint, Form form) {
        EndpointChange.Rotated latest = endpoint.rotated();
        if (latest != null && !rotationOf(endpoint).equals(form.text("rotation"))) {
            throw ProblemException.conflict(
                    "stale_page",
                    "rotation",
                    "nothing was changed: " + latest.actor()
                            + " has rotated the secret since this page was drawn, so load it again");
        }
    }

    /** Tells one rotation from another. */
    private static String rotationOf(Endpoint endpoint) {
        return endpoint.rotated() == null
                ? ""
                : endpoint.rotated().previousUntil().toString();
    }
}

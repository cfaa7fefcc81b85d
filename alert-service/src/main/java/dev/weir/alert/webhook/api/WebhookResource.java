package dev.weir.alert.webhook.api;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;

import dev.weir.alert.index.Page;
import dev.weir.alert.webhook.api.EndpointService.EndpointSecret;
import dev.weir.alert.webhook.endpoint.EndpointRequest;
import dev.weir.alert.webhook.endpoint.RotationRequest;
import dev.weir.kit.http.Query;
import dev.weir.kit.http.TimeReply;
import dev.weir.model.input.JsonInput;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.Cache;
import org.jboss.resteasy.reactive.ResponseStatus;

@Path("/v1/webhooks")
@RolesAllowed("admin")
@Produces(APPLICATION_JSON)
@Tag(name = "Webhooks")
public class WebhookResource {
    private final EndpointService endpoints;

    /** Describes the body to OpenAPI. {@link EndpointRequest} reads it. */
    public record NewEndpoint(
            @Schema(required = true, examples = "https://shop.example/hooks/weir")
            String url,

            @Schema(enumeration = {"standard", "slack", "dingtalk", "feishu"})
            String format,

            @Schema(description = "Of allow, review and block; by default the last two")
            List<String> verdicts,

            @Schema(description = "Types of event, such as login; by default all")
            List<String> events,

            @Schema(description = "Of decision.created and decision.revised; by default both")
            List<String> types,

            @Schema(description = "The signing secret of a DingTalk or Feishu bot")
            String secret,

            String description) {}

    /** Describes the body to OpenAPI. {@link RotationRequest} reads it. */
    public record NewSecret(
            @Schema(description = "How long the previous secret signs as well", defaultValue = "86400")
            int overlapSeconds,

            @Schema(description = "The new signing secret of a DingTalk or Feishu bot")
            String secret) {}

    WebhookResource(EndpointService endpoints) {
        this.endpoints = endpoints;
    }

    @POST
    @ResponseStatus(201)
    @Operation(summary = "Register an endpoint", description = "Only this reply shows the secret.")
    @RequestBody(content = @Content(mediaType = APPLICATION_JSON, schema = @Schema(implementation = NewEndpoint.class)))
    @APIResponse(
            responseCode = "201",
            description = "Registered",
            content = @Content(schema = @Schema(implementation = EndpointSecret.class)))
    @Cache(noStore = true)
    public EndpointSecret register(byte[] body, @Context RoutingContext http) {
        Query.of(http);
        return endpoints.register(EndpointRequest.read(JsonInput.parse(body)), actor(http));
    }

    @GET
    @Operation(summary = "List the endpoints")
    public Page<EndpointView> list(@Context RoutingContext http) {
        Query.of(http);
        return new Page<>(endpoints.list(), null);
    }

    @GET
    @Path("{id}")
    @Operation(summary = "Show an endpoint")
    public EndpointView get(@PathParam("id") String id) {
        return endpoints.get(id);
    }

    @DELETE
    @Path("{id}")
    @Operation(summary = "Delete an endpoint, with its pending deliveries and its log")
    public void delete(@PathParam("id") String id, @Context RoutingContext http) {
        endpoints.delete(id, actor(http));
    }

    @POST
    @Path("{id}/rotation")
    @Operation(summary = "Replace the secret", description = "Both secrets sign until the overlap ends.")
    @RequestBody(
            required = false,
            content = @Content(mediaType = APPLICATION_JSON, schema = @Schema(implementation = NewSecret.class)))
    @Cache(noStore = true)
    public EndpointSecret rotate(@PathParam("id") String id, byte[] body, @Context RoutingContext http) {
        Query.of(http);
        RotationRequest request =
                body.length == 0 ? RotationRequest.DEFAULT : RotationRequest.read(JsonInput.parse(body));
        return endpoints.rotate(id, request, actor(http));
    }

    @POST
    @Path("{id}/enable")
    @Operation(summary = "Resume sending, from where it stopped")
    public TimeReply enable(@PathParam("id") String id, @Context RoutingContext http) {
        return new TimeReply(endpoints.enable(id, actor(http)));
    }

    @POST
    @Path("{id}/disable")
    @Operation(summary = "Stop sending; decisions wait until the endpoint is enabled")
    public TimeReply disable(@PathParam("id") String id, @Context RoutingContext http) {
        return new TimeReply(endpoints.disable(id, actor(http)));
    }

    private static String actor(RoutingContext http) {
        return http.user().principal().getString("username");
    }
}

package dev.weir.alert.webhook.api;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;

import dev.weir.alert.request.MerchantFilter;
import dev.weir.alert.request.Page;
import dev.weir.alert.request.Paging;
import dev.weir.alert.webhook.endpoint.EndpointRequest;
import dev.weir.alert.webhook.endpoint.RotationRequest;
import dev.weir.kit.auth.KnowsScopes;
import dev.weir.kit.http.TimeReply;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.Cache;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/v1/webhooks")
@RolesAllowed("admin")
@KnowsScopes
@Produces(APPLICATION_JSON)
@Tag(name = "Webhooks")
public class WebhookResource {
    private final EndpointService endpoints;
    private final Registration registration;

    WebhookResource(EndpointService endpoints, Registration registration) {
        this.endpoints = endpoints;
        this.registration = registration;
    }

    @POST
    @ResponseStatus(201)
    @Operation(summary = "Register an endpoint", description = "Only this reply shows the secret. A repeat gets a 409.")
    @APIResponse(
            responseCode = "201",
            description = "Registered",
            content = @Content(schema = @Schema(implementation = EndpointSecret.class)))
    @Cache(noStore = true)
    public EndpointSecret registerEndpoint(EndpointRequest request) {
        return registration.register(request);
    }

    @GET
    @Operation(summary = "List the endpoints, oldest first")
    public Page<EndpointView> listEndpoints(
            @RestQuery @Nullable String merchantId,
            @RestQuery @Nullable String after,
            @RestQuery @DefaultValue("1000") @Schema(minimum = "1", maximum = "1000") int limit) {
        return endpoints.list(MerchantFilter.of(merchantId), Paging.of(after, limit));
    }

    @GET
    @Path("{id}")
    @Operation(summary = "Show an endpoint")
    public EndpointView getEndpoint(@RestPath String id) {
        return endpoints.get(id);
    }

    @DELETE
    @Path("{id}")
    @Operation(summary = "Delete an endpoint, with its pending deliveries and its log")
    public void deleteEndpoint(@RestPath String id) {
        endpoints.delete(id);
    }

    @POST
    @Path("{id}/rotation")
    @Operation(summary = "Replace the secret", description = "Both secrets sign until the overlap ends.")
    @Cache(noStore = true)
    public EndpointSecret rotateSecret(@RestPath String id, @RequestBody(required = false) RotationRequest request) {
        return endpoints.rotate(id, request);
    }

    @DELETE
    @Path("{id}/previous-secret")
    @Operation(summary = "End a rotation's overlap, so that only the new secret signs")
    public void endOverlap(@RestPath String id) {
        endpoints.endOverlap(id);
    }

    @POST
    @Path("{id}/enable")
    @Operation(summary = "Resume sending, from where it stopped")
    public TimeReply enableEndpoint(@RestPath String id) {
        return new TimeReply(endpoints.enable(id));
    }

    @POST
    @Path("{id}/disable")
    @Operation(summary = "Stop sending; messages wait until the endpoint is enabled")
    public TimeReply disableEndpoint(@RestPath String id) {
        return new TimeReply(endpoints.disable(id));
    }
}

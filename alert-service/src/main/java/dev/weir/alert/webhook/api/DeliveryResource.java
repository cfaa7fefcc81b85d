package dev.weir.alert.webhook.api;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;

import dev.weir.alert.index.Page;
import dev.weir.alert.index.Paging;
import dev.weir.kit.http.Query;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.enums.ParameterIn;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.ResponseStatus;

/** It has the path of {@link WebhookResource}, because a longer one would hide that class's calls on one endpoint. */
@Path("/v1/webhooks")
@RolesAllowed("admin")
@Produces(APPLICATION_JSON)
@Tag(name = "Webhooks")
public class DeliveryResource {
    private static final int MAX_PAGE = 1_000;

    private final DeliveryService deliveries;

    DeliveryResource(DeliveryService deliveries) {
        this.deliveries = deliveries;
    }

    @GET
    @Path("{id}/deliveries")
    @Operation(summary = "List an endpoint's deliveries, the latest activity first")
    @Parameter(
            name = "status",
            in = ParameterIn.QUERY,
            schema =
                    @Schema(
                            type = SchemaType.STRING,
                            enumeration = {"pending", "delivered", "failed"}))
    @Parameter(name = "after", in = ParameterIn.QUERY, schema = @Schema(type = SchemaType.STRING))
    @Parameter(name = "limit", in = ParameterIn.QUERY, schema = @Schema(type = SchemaType.INTEGER))
    public Page<DeliveryView> log(@PathParam("id") String id, @Context RoutingContext http) {
        Query query = Query.of(http, "status", "after", "limit");
        return deliveries.log(id, query.text("status"), Paging.of(query, MAX_PAGE));
    }

    @GET
    @Path("{id}/deliveries/{delivery}")
    @Operation(summary = "Show one delivery, by its webhook-id")
    public DeliveryView get(@PathParam("id") String id, @PathParam("delivery") String delivery) {
        return deliveries.get(id, delivery);
    }

    @POST
    @Path("{id}/deliveries/{delivery}/redelivery")
    @ResponseStatus(202)
    @Operation(summary = "Send a delivery again, with the same id and body")
    @APIResponse(
            responseCode = "202",
            description = "Queued",
            content = @Content(schema = @Schema(implementation = DeliveryView.class)))
    public DeliveryView redeliver(
            @PathParam("id") String id, @PathParam("delivery") String delivery, @Context RoutingContext http) {
        return deliveries.redeliver(id, delivery, http.user().principal().getString("username"));
    }

    @POST
    @Path("{id}/test")
    @ResponseStatus(202)
    @Operation(summary = "Send a test event")
    @APIResponse(
            responseCode = "202",
            description = "Queued",
            content = @Content(schema = @Schema(implementation = DeliveryView.class)))
    public DeliveryView test(@PathParam("id") String id, @Context RoutingContext http) {
        return deliveries.test(id, http.user().principal().getString("username"));
    }
}

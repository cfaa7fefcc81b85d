package dev.weir.alert.webhook.api;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;

import dev.weir.alert.request.Page;
import dev.weir.alert.request.Paging;
import dev.weir.kit.auth.KnowsScopes;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** It has the path of {@link WebhookResource}, because a longer one would hide that class's calls on one endpoint. */
@Path("/v1/webhooks")
@RolesAllowed("admin")
@KnowsScopes
@Produces(APPLICATION_JSON)
@Tag(name = "Webhooks")
public class DeliveryResource {

    private final DeliveryService deliveries;

    DeliveryResource(DeliveryService deliveries) {
        this.deliveries = deliveries;
    }

    @GET
    @Path("{id}/deliveries")
    @Operation(summary = "List an endpoint's deliveries, the latest activity first")
    public Page<DeliveryView> listDeliveries(
            @RestPath String id,
            @RestQuery @Nullable DeliveryFilter status,
            @RestQuery @Nullable String after,
            @RestQuery @DefaultValue(Paging.USUAL_LIMIT) @Schema(minimum = "1", maximum = "1000") int limit) {
        return deliveries.log(id, status, Paging.of(after, limit));
    }

    @GET
    @Path("{id}/deliveries/{delivery}")
    @Operation(summary = "Show one delivery, by its webhook-id")
    public DeliveryView getDelivery(@RestPath String id, @RestPath String delivery) {
        return deliveries.get(id, delivery);
    }

    @POST
    @Path("{id}/deliveries/{delivery}/redelivery")
    @ResponseStatus(202)
    @Operation(summary = "Send a delivery again, with the same id")
    @APIResponse(
            responseCode = "202",
            description = "Queued",
            content = @Content(schema = @Schema(implementation = DeliveryView.class)))
    public DeliveryView redeliver(@RestPath String id, @RestPath String delivery) {
        return deliveries.redeliver(id, delivery);
    }

    @POST
    @Path("{id}/test")
    @ResponseStatus(202)
    @Operation(summary = "Send a test event")
    @APIResponse(
            responseCode = "202",
            description = "Queued",
            content = @Content(schema = @Schema(implementation = DeliveryView.class)))
    public DeliveryView sendTestEvent(@RestPath String id) {
        return deliveries.test(id);
    }
}

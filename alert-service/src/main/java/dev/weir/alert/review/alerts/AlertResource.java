package dev.weir.alert.review.alerts;

import dev.weir.alert.request.Page;
import dev.weir.alert.request.Paging;
import dev.weir.alert.review.alerts.AlertRequests.AssignmentRequest;
import dev.weir.alert.review.alerts.AlertRequests.BulkAssignmentRequest;
import dev.weir.alert.review.alerts.AlertRequests.BulkResolutionRequest;
import dev.weir.alert.review.alerts.AlertRequests.CommentRequest;
import dev.weir.alert.review.alerts.AlertRequests.ResolutionRequest;
import dev.weir.kit.auth.Caller;
import dev.weir.kit.auth.KnowsScopes;
import dev.weir.kit.http.BodyLimit;
import dev.weir.model.event.EventKey;
import dev.weir.model.event.Field;
import dev.weir.model.event.NormalForms;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/v1/alerts")
@RolesAllowed("viewer")
@KnowsScopes
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Alerts")
public class AlertResource {
    private static final int BULK_BYTES = 1 << 20;
    private static final String IN_BULK =
            "The body has either alerts or a filter. With a filter, pass the reply's next back as after.";

    private final AlertQueries queries;
    private final AlertGroups groups;
    private final AlertDesk desk;
    private final AlertExport export;
    private final NormalForms forms;
    private final Clock clock;
    private final Caller caller;

    AlertResource(
            AlertQueries queries,
            AlertGroups groups,
            AlertDesk desk,
            AlertExport export,
            NormalForms forms,
            Clock clock,
            Caller caller) {
        this.queries = queries;
        this.groups = groups;
        this.desk = desk;
        this.export = export;
        this.forms = forms;
        this.clock = clock;
        this.caller = caller;
    }

    @GET
    @Operation(summary = "Alerts, newest first", description = AlertFilter.OWN_ENTITIES)
    public Page<Alert> listAlerts(
            @BeanParam AlertFilterRequest wanted,
            @Context RoutingContext http,
            @RestQuery @Nullable String after,
            @RestQuery @DefaultValue(Paging.USUAL_LIMIT) @Schema(minimum = "1", maximum = "500") int limit) {
        return queries.page(wanted.filter(http, forms), Paging.of(after, limit));
    }

    @GET
    @Path("groups")
    @Operation(summary = "Alerts grouped by an entity, the largest groups first")
    public AlertGroups.Groups groupAlerts(
            @RestQuery @Parameter(required = true) Field by,
            @BeanParam AlertFilterRequest wanted,
            @Context RoutingContext http,
            @RestQuery @DefaultValue(Paging.USUAL_LIMIT) @Schema(minimum = "1", maximum = "500") int limit) {
        return groups.count(wanted.filter(http, forms), by, limit).groups();
    }

    @GET
    @Path("export")
    @Produces(AlertExport.MEDIA_TYPE)
    @Operation(summary = "Up to 50,000 alerts as CSV")
    @APIResponse(
            responseCode = "200",
            description = "The file",
            content = @Content(schema = @Schema(type = SchemaType.STRING)))
    public Response exportAlerts(@BeanParam AlertFilterRequest wanted, @Context RoutingContext http)
            throws IOException {
        return export.csv(wanted.filter(http, forms));
    }

    @GET
    @Path("{type}/{id}")
    @Operation(summary = "One alert, with what analysts did to it")
    public AlertQueries.Detail getAlert(@RestPath String type, @RestPath String id, @RestQuery @Nullable Instant time) {
        return queries.require(EventKey.of(type, id), time);
    }

    @POST
    @RolesAllowed("reviewer")
    @Path("{type}/{id}/resolution")
    @Operation(summary = "Resolves or reopens an alert, or any other event that was decided")
    public AlertDesk.Done resolveAlert(@RestPath String type, @RestPath String id, ResolutionRequest request) {
        return desk.resolve(one(type, id), request.resolution(clock.instant()), request.condition(), caller.name());
    }

    @POST
    @RolesAllowed("reviewer")
    @Path("resolutions")
    @BodyLimit(BULK_BYTES)
    @Operation(summary = "Resolves or reopens many alerts", description = IN_BULK)
    public AlertDesk.Done resolveAlerts(BulkResolutionRequest request) {
        return desk.resolve(
                request.selection(forms), request.resolution(clock.instant()), request.condition(), caller.name());
    }

    @POST
    @RolesAllowed("reviewer")
    @Path("{type}/{id}/assignment")
    @Operation(summary = "Assigns an alert, without an assignee to nobody")
    public AlertDesk.Done assignAlert(@RestPath String type, @RestPath String id, AssignmentRequest request) {
        return desk.assign(one(type, id), request.assignee(), request.condition(), caller.name());
    }

    @POST
    @RolesAllowed("reviewer")
    @Path("assignments")
    @BodyLimit(BULK_BYTES)
    @Operation(summary = "Assigns many alerts", description = IN_BULK)
    public AlertDesk.Done assignAlerts(BulkAssignmentRequest request) {
        return desk.assign(request.selection(forms), request.assignee(), request.condition(), caller.name());
    }

    @POST
    @RolesAllowed("reviewer")
    @Path("{type}/{id}/comments")
    @Operation(summary = "Comments on an alert")
    public AlertDesk.Done commentOnAlert(@RestPath String type, @RestPath String id, CommentRequest request) {
        return desk.comment(one(type, id), request.comment(), request.condition(), caller.name());
    }

    private static Selection one(String type, String id) {
        return Selection.of(EventKey.of(type, id));
    }
}

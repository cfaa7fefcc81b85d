package dev.weir.alert.review.alerts;

import dev.weir.alert.index.Page;
import dev.weir.alert.index.Paging;
import dev.weir.alert.review.EventAt;
import dev.weir.kit.http.BodyLimit;
import dev.weir.kit.http.ProblemException;
import dev.weir.kit.http.Query;
import dev.weir.model.event.Field;
import dev.weir.model.event.NormalForms;
import dev.weir.model.input.Fields;
import dev.weir.model.input.InvalidInputException;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.time.Clock;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.enums.ParameterIn;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

@Path("/v1/alerts")
@RolesAllowed("analyst")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Alerts")
public class AlertResource {
    private static final int MAX_PER_PAGE = 500;
    private static final int BULK_BYTES = 1 << 20;
    private static final String FILTERS =
            "Filters, which combine, are query parameters: status, rule, verdict, type, assignee,"
                    + " unassigned, from, until, userId, deviceId, visitorId, ip, cardId, email, merchantId, bin, country, emailDomain.";
    private static final String IN_BULK =
            "The body names up to 1,000 alerts as alerts: [{type, id}], or has a filter object.";

    private final AlertQueries queries;
    private final AlertDesk desk;
    private final AlertExport export;
    private final NormalForms forms;
    private final AlertRequests requests;

    AlertResource(AlertQueries queries, AlertDesk desk, AlertExport export, NormalForms forms, Clock clock) {
        this.queries = queries;
        this.desk = desk;
        this.export = export;
        this.forms = forms;
        this.requests = new AlertRequests(forms, clock);
    }

    @GET
    @Operation(summary = "Alerts, newest first", description = FILTERS)
    @Parameter(name = "status", in = ParameterIn.QUERY)
    @Parameter(name = "rule", in = ParameterIn.QUERY)
    @Parameter(name = "after", in = ParameterIn.QUERY)
    @Parameter(name = "limit", in = ParameterIn.QUERY)
    public Page<Alert> alerts(@Context RoutingContext http) {
        Query query = query(http, "after", "limit");
        return queries.page(filter(query), Paging.of(query, MAX_PER_PAGE));
    }

    @GET
    @Path("groups")
    @Operation(summary = "Alerts grouped by an entity, the largest groups first", description = FILTERS)
    @Parameter(name = "by", in = ParameterIn.QUERY, required = true)
    @Parameter(name = "status", in = ParameterIn.QUERY)
    @Parameter(name = "rule", in = ParameterIn.QUERY)
    @Parameter(name = "limit", in = ParameterIn.QUERY)
    public AlertQueries.Groups groups(@Context RoutingContext http) {
        Query query = query(http, "by", "limit");
        Field by = Field.named(query.required("by"))
                .orElseThrow(
                        () -> new InvalidInputException("by", "must be one of " + Arrays.toString(Field.values())));
        return queries.groups(filter(query), by, query.integer("limit", 1, MAX_PER_PAGE, Paging.DEFAULT_LIMIT));
    }

    @GET
    @Path("export")
    @Produces(AlertExport.MEDIA_TYPE)
    @Operation(summary = "Up to 50,000 alerts as CSV", description = FILTERS)
    @Parameter(name = "status", in = ParameterIn.QUERY)
    @Parameter(name = "rule", in = ParameterIn.QUERY)
    @Parameter(name = "from", in = ParameterIn.QUERY)
    @Parameter(name = "until", in = ParameterIn.QUERY)
    public Response export(@Context RoutingContext http) throws IOException {
        return export.csv(filter(query(http)));
    }

    @GET
    @Path("{type}/{id}")
    @Operation(summary = "One alert, with what analysts did to it")
    public AlertQueries.Detail alert(@PathParam("type") String type, @PathParam("id") String id) {
        return queries.find(EventAt.key(type, id))
                .orElseThrow(() -> ProblemException.notFound("there is no such alert"));
    }

    @POST
    @Path("{type}/{id}/resolution")
    @Operation(summary = "Resolves an alert: {status, comment?, block?: {fields, for or until, list?}}")
    @RequestBody(content = @Content(mediaType = MediaType.APPLICATION_JSON, schema = @Schema(type = SchemaType.OBJECT)))
    public AlertDesk.Done resolve(
            @PathParam("type") String type, @PathParam("id") String id, byte[] body, @Context RoutingContext http) {
        Fields fields = AlertRequests.fields(body, AlertRequests.RESOLUTION, List.of());
        return desk.resolve(Selection.of(EventAt.key(type, id)), requests.resolution(fields), actor(http));
    }

    @POST
    @Path("resolutions")
    @BodyLimit(BULK_BYTES)
    @Operation(summary = "Resolves many alerts: {status, comment?, block?}", description = IN_BULK)
    @RequestBody(content = @Content(mediaType = MediaType.APPLICATION_JSON, schema = @Schema(type = SchemaType.OBJECT)))
    public AlertDesk.Done resolveAll(byte[] body, @Context RoutingContext http) {
        Fields fields = AlertRequests.fields(body, AlertRequests.RESOLUTION, AlertRequests.SELECTION);
        return desk.resolve(requests.selection(fields), requests.resolution(fields), actor(http));
    }

    @POST
    @Path("{type}/{id}/assignment")
    @Operation(summary = "Assigns an alert: {assignee}, which is null for nobody")
    @RequestBody(content = @Content(mediaType = MediaType.APPLICATION_JSON, schema = @Schema(type = SchemaType.OBJECT)))
    public AlertDesk.Done assign(
            @PathParam("type") String type, @PathParam("id") String id, byte[] body, @Context RoutingContext http) {
        Fields fields = AlertRequests.fields(body, List.of("assignee"), List.of());
        return desk.assign(Selection.of(EventAt.key(type, id)), fields.identifier("assignee"), actor(http));
    }

    @POST
    @Path("assignments")
    @BodyLimit(BULK_BYTES)
    @Operation(summary = "Assigns many alerts: {assignee}", description = IN_BULK)
    @RequestBody(content = @Content(mediaType = MediaType.APPLICATION_JSON, schema = @Schema(type = SchemaType.OBJECT)))
    public AlertDesk.Done assignAll(byte[] body, @Context RoutingContext http) {
        Fields fields = AlertRequests.fields(body, List.of("assignee"), AlertRequests.SELECTION);
        return desk.assign(requests.selection(fields), fields.identifier("assignee"), actor(http));
    }

    @POST
    @Path("{type}/{id}/comments")
    @Operation(summary = "Comments on an alert: {comment}")
    @RequestBody(content = @Content(mediaType = MediaType.APPLICATION_JSON, schema = @Schema(type = SchemaType.OBJECT)))
    public AlertDesk.Done comment(
            @PathParam("type") String type, @PathParam("id") String id, byte[] body, @Context RoutingContext http) {
        String comment = Fields.required(
                "comment",
                AlertRequests.fields(body, List.of("comment"), List.of()).text("comment"));
        return desk.comment(Selection.of(EventAt.key(type, id)), comment, actor(http));
    }

    private static Query query(RoutingContext http, String... more) {
        return Query.of(
                http,
                Stream.concat(AlertFilter.NAMES.stream(), Arrays.stream(more)).toArray(String[]::new));
    }

    private AlertFilter filter(Query query) {
        return AlertFilter.read(name -> Optional.ofNullable(query.text(name)), forms);
    }

    private static String actor(RoutingContext http) {
        Query.of(http);
        return http.user().principal().getString("username");
    }
}

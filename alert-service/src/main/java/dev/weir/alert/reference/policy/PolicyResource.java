package dev.weir.alert.reference.policy;

import dev.weir.alert.index.Page;
import dev.weir.alert.index.Paging;
import dev.weir.kit.http.BodyLimit;
import dev.weir.kit.http.Query;
import dev.weir.policy.PolicyLimits;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.enums.ParameterIn;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestResponse;

@Path("/v1/policy")
@RolesAllowed("analyst")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Policy")
public class PolicyResource {
    private static final int MAX_VERSIONS_PER_PAGE = 100;

    private final PolicyEditor editor;
    private final PolicyHistory history;

    PolicyResource(PolicyEditor editor, PolicyHistory history) {
        this.editor = editor;
        this.history = history;
    }

    @GET
    @Operation(summary = "The live policy; its version is the ETag")
    public RestResponse<PolicyHistory.Described> live(@Context RoutingContext http) {
        Query.of(http);
        PolicyHistory.Described live = history.live();
        return tagged(live, live.version());
    }

    @PUT
    @BodyLimit(PolicyLimits.MAX_BYTES)
    @Operation(summary = "Makes a policy live; 412 if If-Match names another version than the live one")
    @Parameter(name = "comment", in = ParameterIn.QUERY)
    @Parameter(name = "If-Match", in = ParameterIn.HEADER)
    @RequestBody(content = @Content(mediaType = PolicyRequests.YAML, schema = @Schema(implementation = String.class)))
    public RestResponse<PolicyEditor.Applied> apply(byte[] body, @Context RoutingContext http) {
        PolicyEditor.Applied applied = editor.apply(PolicyRequests.text(body), intent(http));
        return tagged(applied, applied.version());
    }

    @POST
    @Path("check")
    @BodyLimit(PolicyLimits.MAX_BYTES)
    @Operation(summary = "Validates a policy and compares it with the live one, without applying it")
    @RequestBody(content = @Content(mediaType = PolicyRequests.YAML, schema = @Schema(implementation = String.class)))
    public PolicyEditor.Checked check(byte[] body, @Context RoutingContext http) {
        Query.of(http);
        return editor.check(PolicyRequests.text(body));
    }

    @GET
    @Path("versions")
    @Operation(summary = "Who changed what and when, newest first")
    @Parameter(name = "after", in = ParameterIn.QUERY)
    @Parameter(name = "limit", in = ParameterIn.QUERY)
    public Page<PolicyHistory.Described> versions(@Context RoutingContext http) {
        return history.versions(Paging.of(Query.of(http, "after", "limit"), MAX_VERSIONS_PER_PAGE));
    }

    @GET
    @Path("versions/{version}")
    @Operation(summary = "One version, with its text and its diff from the one before")
    public PolicyHistory.Described version(@PathParam("version") String version, @Context RoutingContext http) {
        Query.of(http);
        return history.version(PolicyRequests.version(version));
    }

    @POST
    @Path("versions/{version}/rollback")
    @Operation(summary = "Applies this version's text as a new version")
    @Parameter(name = "comment", in = ParameterIn.QUERY)
    @Parameter(name = "If-Match", in = ParameterIn.HEADER)
    public RestResponse<PolicyEditor.Applied> rollBack(
            @PathParam("version") String version, @Context RoutingContext http) {
        PolicyEditor.Applied applied = editor.rollBack(PolicyRequests.version(version), intent(http));
        return tagged(applied, applied.version());
    }

    private static PolicyEditor.Intent intent(RoutingContext http) {
        return new PolicyEditor.Intent(
                http.user().principal().getString("username"),
                Query.of(http, "comment").text("comment"),
                PolicyRequests.ifVersion(http.request().getHeader("If-Match")));
    }

    private static <T> RestResponse<T> tagged(T reply, long version) {
        return RestResponse.ResponseBuilder.ok(reply)
                .header("ETag", PolicyRequests.etag(version))
                .build();
    }
}

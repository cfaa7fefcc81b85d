package dev.weir.alert.reference.policy;

import dev.weir.alert.request.Page;
import dev.weir.alert.request.Paging;
import dev.weir.kit.http.BodyLimit;
import dev.weir.policy.PolicyLimits;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.security.Principal;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestHeader;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

@Path("/v1/policy")
@RolesAllowed("analyst")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Policy")
public class PolicyResource {

    private final PolicyEditor editor;
    private final PolicyHistory history;
    private final Principal caller;

    PolicyResource(PolicyEditor editor, PolicyHistory history, Principal caller) {
        this.editor = editor;
        this.history = history;
        this.caller = caller;
    }

    @GET
    @Operation(summary = "The live policy; its version is the ETag")
    public RestResponse<PolicyHistory.Described> getPolicy() {
        PolicyHistory.Described live = history.live();
        return tagged(live, live.version());
    }

    @PUT
    @BodyLimit(PolicyLimits.MAX_BYTES)
    @Operation(summary = "Makes a policy live; 412 if If-Match names another version than the live one")
    @RequestBody(content = @Content(mediaType = PolicyRequests.YAML, schema = @Schema(implementation = String.class)))
    public RestResponse<PolicyEditor.Applied> applyPolicy(
            @RestQuery @Nullable String comment, @RestHeader("If-Match") @Nullable String ifMatch, byte[] body) {
        PolicyEditor.Applied applied = editor.apply(PolicyRequests.text(body), intent(comment, ifMatch));
        return tagged(applied, applied.version());
    }

    @POST
    @Path("check")
    @BodyLimit(PolicyLimits.MAX_BYTES)
    @Operation(summary = "Validates a policy and compares it with the live one, without applying it")
    @RequestBody(content = @Content(mediaType = PolicyRequests.YAML, schema = @Schema(implementation = String.class)))
    public PolicyEditor.Checked checkPolicy(byte[] body) {
        return editor.check(PolicyRequests.text(body));
    }

    @GET
    @Path("versions")
    @Operation(summary = "Who changed what and when, newest first")
    public Page<PolicyHistory.Described> listPolicyVersions(
            @RestQuery @Nullable String after,
            @RestQuery @DefaultValue(Paging.USUAL_LIMIT) @Schema(minimum = "1", maximum = "100") int limit) {
        return history.versions(Paging.of(after, limit));
    }

    @GET
    @Path("versions/{version}")
    @Operation(summary = "One version, with its text and its diff from the one before")
    public PolicyHistory.Described getPolicyVersion(@RestPath String version) {
        return history.version(PolicyRequests.version(version));
    }

    @POST
    @Path("versions/{version}/rollback")
    @Operation(summary = "Applies this version's text as a new version")
    public RestResponse<PolicyEditor.Applied> rollBackPolicy(
            @RestPath String version,
            @RestQuery @Nullable String comment,
            @RestHeader("If-Match") @Nullable String ifMatch) {
        PolicyEditor.Applied applied = editor.rollBack(PolicyRequests.version(version), intent(comment, ifMatch));
        return tagged(applied, applied.version());
    }

    private PolicyEditor.Intent intent(@Nullable String comment, @Nullable String ifMatch) {
        return new PolicyEditor.Intent(caller.getName(), comment, PolicyRequests.ifVersion(ifMatch));
    }

    private static <T> RestResponse<T> tagged(T reply, long version) {
        return RestResponse.ResponseBuilder.ok(reply)
                .header("ETag", PolicyRequests.etag(version))
                .build();
    }
}

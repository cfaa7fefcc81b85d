package dev.weir.alert.reference.policy;

import static dev.weir.alert.reference.policy.PolicyRequests.replyTo;
import static dev.weir.alert.reference.policy.PolicyRequests.tagged;

import dev.weir.alert.reference.policy.preview.Preview;
import dev.weir.alert.reference.policy.preview.Previews;
import dev.weir.alert.request.Page;
import dev.weir.alert.request.Paging;
import dev.weir.kit.auth.Caller;
import dev.weir.kit.http.BodyLimit;
import dev.weir.policy.PolicyId;
import dev.weir.policy.PolicyLimits;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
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
    private final Announcements announcements;
    private final PolicyHistory history;
    private final Previews previews;
    private final Caller caller;

    PolicyResource(
            PolicyEditor editor, Announcements announcements, PolicyHistory history, Previews previews, Caller caller) {
        this.editor = editor;
        this.announcements = announcements;
        this.history = history;
        this.previews = previews;
        this.caller = caller;
    }

    @GET
    @RolesAllowed("viewer")
    @Operation(summary = "The live policy; its version is the ETag")
    public RestResponse<PolicyHistory.Described> getPolicy() {
        PolicyHistory.Described live = history.live(null);
        return tagged(live, live.version());
    }

    @PUT
    @BodyLimit(PolicyLimits.MAX_BYTES)
    @Operation(summary = "Makes a policy live; 412 if If-Match names another version than the live one")
    @RequestBody(content = @Content(mediaType = PolicyRequests.YAML, schema = @Schema(implementation = String.class)))
    @APIResponse(
            responseCode = "200",
            description = PolicyRequests.LIVE,
            content = @Content(schema = @Schema(implementation = PolicyEditor.Applied.class)))
    @APIResponse(
            responseCode = "202",
            description = PolicyRequests.PREPARING,
            content = @Content(schema = @Schema(implementation = Preparation.class)))
    public Response applyPolicy(@BeanParam ChangeRequest change, byte[] body) {
        return replyTo(editor.apply(null, PolicyRequests.text(body), change.by(caller)));
    }

    @GET
    @RolesAllowed("viewer")
    @Path("preparation")
    @Operation(summary = "How a change with new features stands; without an id, the latest")
    public Preparation getPolicyPreparation(@RestQuery @Nullable String id) {
        return announcements.require(null, id);
    }

    @DELETE
    @Path("preparation")
    @Operation(summary = "Withdraws a change that is being prepared; 409 if it has ended in another way")
    public Preparation withdrawPolicyPreparation(@RestQuery @Nullable String id) {
        return announcements.withdraw(null, id, caller.name());
    }

    @POST
    @Path("check")
    @BodyLimit(PolicyLimits.MAX_BYTES)
    @Operation(summary = "Validates a policy and compares it with the live one, without applying it")
    @RequestBody(content = @Content(mediaType = PolicyRequests.YAML, schema = @Schema(implementation = String.class)))
    public PolicyEditor.Checked checkPolicy(byte[] body) {
        return editor.check(null, PolicyRequests.text(body));
    }

    @POST
    @Path("preview")
    @BodyLimit(PolicyLimits.MAX_BYTES)
    @Operation(summary = "How a draft and the live policy differ on recent events")
    @RequestBody(content = @Content(mediaType = PolicyRequests.YAML, schema = @Schema(implementation = String.class)))
    public Preview previewPolicy(
            @RestQuery
                    @DefaultValue("" + Previews.DEFAULT_EVENTS)
                    @Schema(minimum = "1", maximum = "" + Previews.MAX_EVENTS)
                    int events,
            byte[] body) {
        return previews.of(null, PolicyRequests.text(body), events);
    }

    @GET
    @RolesAllowed("viewer")
    @Path("versions")
    @Operation(summary = "Who changed what and when, newest first")
    public Page<PolicyHistory.Described> listPolicyVersions(
            @RestQuery @Nullable String after,
            @RestQuery @DefaultValue(Paging.USUAL_LIMIT) @Schema(minimum = "1", maximum = "100") int limit) {
        return history.versions(null, Paging.of(after, limit));
    }

    @GET
    @RolesAllowed("viewer")
    @Path("versions/{version}")
    @Operation(summary = "One version, with its text and its diff from the one before")
    public PolicyHistory.Described getPolicyVersion(@RestPath String version) {
        return history.version(PolicyId.ofInstallation(PolicyRequests.version(version)));
    }

    @POST
    @Path("versions/{version}/rollback")
    @Operation(summary = "Applies this version's text as a new version")
    @APIResponse(
            responseCode = "200",
            description = PolicyRequests.LIVE,
            content = @Content(schema = @Schema(implementation = PolicyEditor.Applied.class)))
    @APIResponse(
            responseCode = "202",
            description = PolicyRequests.PREPARING,
            content = @Content(schema = @Schema(implementation = Preparation.class)))
    public Response rollBackPolicy(@RestPath String version, @BeanParam ChangeRequest change) {
        PolicyId to = PolicyId.ofInstallation(PolicyRequests.version(version));
        return replyTo(editor.rollBack(to, change.by(caller)));
    }
}

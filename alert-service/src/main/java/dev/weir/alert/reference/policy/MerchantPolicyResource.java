package dev.weir.alert.reference.policy;

import static dev.weir.alert.reference.policy.PolicyRequests.replyTo;
import static dev.weir.alert.reference.policy.PolicyRequests.tagged;

import dev.weir.alert.reference.policy.preview.Preview;
import dev.weir.alert.reference.policy.preview.Previews;
import dev.weir.alert.request.Page;
import dev.weir.alert.request.Paging;
import dev.weir.kit.auth.Caller;
import dev.weir.kit.auth.KnowsScopes;
import dev.weir.kit.http.BodyLimit;
import dev.weir.model.input.Fields;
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

/** The calls of {@link PolicyResource}, for one merchant's own policy. */
@Path("/v1/merchants/{merchantId}/policy")
@RolesAllowed("analyst")
@KnowsScopes
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Policy")
public class MerchantPolicyResource {
    private final PolicyEditor editor;
    private final Announcements announcements;
    private final PolicyHistory history;
    private final Previews previews;
    private final Caller caller;

    MerchantPolicyResource(
            PolicyEditor editor, Announcements announcements, PolicyHistory history, Previews previews, Caller caller) {
        this.editor = editor;
        this.announcements = announcements;
        this.history = history;
        this.previews = previews;
        this.caller = caller;
    }

    @GET
    @RolesAllowed("viewer")
    @Operation(summary = "A merchant's live policy; its version is the ETag; 404 if it has none")
    public RestResponse<PolicyHistory.Described> getMerchantPolicy(@RestPath String merchantId) {
        PolicyHistory.Described live = history.live(own(merchantId));
        return tagged(live, live.version());
    }

    @PUT
    @BodyLimit(PolicyLimits.MAX_MERCHANT_BYTES)
    @Operation(summary = "Makes a merchant's policy live; 412 if If-Match names another version, where 0 is none")
    @RequestBody(content = @Content(mediaType = PolicyRequests.YAML, schema = @Schema(implementation = String.class)))
    @APIResponse(
            responseCode = "200",
            description = PolicyRequests.LIVE,
            content = @Content(schema = @Schema(implementation = PolicyEditor.Applied.class)))
    @APIResponse(
            responseCode = "202",
            description = PolicyRequests.PREPARING,
            content = @Content(schema = @Schema(implementation = Preparation.class)))
    public Response applyMerchantPolicy(@RestPath String merchantId, @BeanParam ChangeRequest change, byte[] body) {
        return replyTo(editor.apply(own(merchantId), PolicyRequests.text(body), change.by(caller)));
    }

    @GET
    @RolesAllowed("viewer")
    @Path("preparation")
    @Operation(summary = "How a change of a merchant's policy with new features stands; without an id, the latest")
    public Preparation getMerchantPolicyPreparation(@RestPath String merchantId, @RestQuery @Nullable String id) {
        return announcements.require(own(merchantId), id);
    }

    @DELETE
    @Path("preparation")
    @Operation(
            summary =
                    "Withdraws a change of a merchant's policy that is being prepared; 409 if it has ended in another way")
    public Preparation withdrawMerchantPolicyPreparation(@RestPath String merchantId, @RestQuery @Nullable String id) {
        return announcements.withdraw(own(merchantId), id, caller.name());
    }

    @POST
    @Path("check")
    @BodyLimit(PolicyLimits.MAX_MERCHANT_BYTES)
    @Operation(summary = "Validates a merchant's policy and compares it with the live one, without applying it")
    @RequestBody(content = @Content(mediaType = PolicyRequests.YAML, schema = @Schema(implementation = String.class)))
    public PolicyEditor.Checked checkMerchantPolicy(@RestPath String merchantId, byte[] body) {
        return editor.check(own(merchantId), PolicyRequests.text(body));
    }

    @POST
    @Path("preview")
    @BodyLimit(PolicyLimits.MAX_MERCHANT_BYTES)
    @Operation(summary = "How a draft and the merchant's live policy differ on the merchant's recent events")
    @RequestBody(content = @Content(mediaType = PolicyRequests.YAML, schema = @Schema(implementation = String.class)))
    public Preview previewMerchantPolicy(
            @RestPath String merchantId,
            @RestQuery
                    @DefaultValue("" + Previews.DEFAULT_EVENTS)
                    @Schema(minimum = "1", maximum = "" + Previews.MAX_EVENTS)
                    int events,
            byte[] body) {
        return previews.of(own(merchantId), PolicyRequests.text(body), events);
    }

    @GET
    @Path("versions")
    @RolesAllowed("viewer")
    @Operation(summary = "Who changed what in a merchant's policy and when, newest first")
    public Page<PolicyHistory.Described> listMerchantPolicyVersions(
            @RestPath String merchantId,
            @RestQuery @Nullable String after,
            @RestQuery @DefaultValue(Paging.USUAL_LIMIT) @Schema(minimum = "1", maximum = "100") int limit) {
        return history.versions(own(merchantId), Paging.of(after, limit));
    }

    @GET
    @Path("versions/{version}")
    @RolesAllowed("viewer")
    @Operation(summary = "One version of a merchant's policy, with its text and its diff from the one before")
    public PolicyHistory.Described getMerchantPolicyVersion(@RestPath String merchantId, @RestPath String version) {
        return history.version(new PolicyId(own(merchantId), PolicyRequests.version(version)));
    }

    @POST
    @Path("versions/{version}/rollback")
    @Operation(summary = "Applies this version's text as the merchant's new version")
    @APIResponse(
            responseCode = "200",
            description = PolicyRequests.LIVE,
            content = @Content(schema = @Schema(implementation = PolicyEditor.Applied.class)))
    @APIResponse(
            responseCode = "202",
            description = PolicyRequests.PREPARING,
            content = @Content(schema = @Schema(implementation = Preparation.class)))
    public Response rollBackMerchantPolicy(
            @RestPath String merchantId, @RestPath String version, @BeanParam ChangeRequest change) {
        PolicyId to = new PolicyId(own(merchantId), PolicyRequests.version(version));
        return replyTo(editor.rollBack(to, change.by(caller)));
    }

    /** The id in normal form, or a 403 for a merchant that is not the caller's. */
    private String own(String merchantId) {
        String id = Fields.identifier("merchantId", merchantId);
        caller.requireScope(id);
        return id;
    }
}

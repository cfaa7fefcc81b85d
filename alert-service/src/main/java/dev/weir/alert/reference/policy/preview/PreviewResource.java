package dev.weir.alert.reference.policy.preview;

import dev.weir.alert.reference.policy.PolicyRequests;
import dev.weir.kit.http.BodyLimit;
import dev.weir.kit.http.Query;
import dev.weir.policy.PolicyLimits;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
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

@Path("/v1/policy/preview")
@RolesAllowed("analyst")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Policy")
public class PreviewResource {
    private final Previews previews;

    PreviewResource(Previews previews) {
        this.previews = previews;
    }

    @POST
    @BodyLimit(PolicyLimits.MAX_BYTES)
    @Operation(summary = "What a draft would have changed on recent decisions")
    @Parameter(name = "events", in = ParameterIn.QUERY)
    @RequestBody(content = @Content(mediaType = PolicyRequests.YAML, schema = @Schema(implementation = String.class)))
    public Preview preview(byte[] body, @Context RoutingContext http) {
        int events = Query.of(http, "events").integer("events", 1, Previews.MAX_EVENTS, Previews.DEFAULT_EVENTS);
        return previews.of(PolicyRequests.text(body), events);
    }
}

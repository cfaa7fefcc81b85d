package dev.weir.alert.reference.policy.preview;

import dev.weir.alert.reference.policy.PolicyRequests;
import dev.weir.kit.http.BodyLimit;
import dev.weir.policy.PolicyLimits;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestQuery;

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
    @RequestBody(content = @Content(mediaType = PolicyRequests.YAML, schema = @Schema(implementation = String.class)))
    public Preview previewPolicy(
            @RestQuery
                    @DefaultValue("" + Previews.DEFAULT_EVENTS)
                    @Schema(minimum = "1", maximum = "" + Previews.MAX_EVENTS)
                    int events,
            byte[] body) {
        return previews.of(PolicyRequests.text(body), events);
    }
}

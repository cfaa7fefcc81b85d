package dev.weir.ingest.profile;

import dev.weir.ingest.http.PathTail;
import dev.weir.kit.http.Query;
import dev.weir.kit.http.TimeReply;
import dev.weir.kit.publish.Publisher;
import dev.weir.model.input.Fields;
import dev.weir.model.input.JsonInput;
import dev.weir.model.log.Input;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.enums.ParameterIn;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

/** Replaces what the rules know of a user. */
@Path("/v1/profiles")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Events")
public class ProfileResource {
    private final Publisher publisher;

    ProfileResource(Publisher publisher) {
        this.publisher = publisher;
    }

    @PUT
    @Path("/{userId:.+}")
    @RolesAllowed("gateway")
    @Operation(summary = "Replace a user's profile")
    @Parameter(name = "userId", in = ParameterIn.PATH, required = true, schema = @Schema(type = SchemaType.STRING))
    @RequestBody(ref = "Profile")
    public CompletionStage<TimeReply> putProfile(@Context RoutingContext http, byte[] body) {
        Query.of(http);
        String userId = PathTail.after("/v1/profiles/", http.request().path(), "userId");
        Map<String, Object> profile = Fields.flat("profile", JsonInput.parse(body));
        return publisher
                .publish(new Input.ProfileWritten(userId, profile))
                .thenApply(place -> new TimeReply(place.time()));
    }
}

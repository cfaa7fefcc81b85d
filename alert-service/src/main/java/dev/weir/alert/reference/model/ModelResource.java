package dev.weir.alert.reference.model;

import dev.weir.alert.request.Page;
import dev.weir.alert.request.Paging;
import dev.weir.kit.auth.Caller;
import dev.weir.kit.http.BodyLimit;
import dev.weir.policy.model.TreeModel;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** A file travels as plain bytes, since a client that parsed its JSON and wrote it again would change its hash. */
@Path("/v1/models")
@RolesAllowed("analyst")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Policy")
public class ModelResource {
    private final ModelLibrary library;
    private final Caller caller;

    ModelResource(ModelLibrary library, Caller caller) {
        this.library = library;
        this.caller = caller;
    }

    @PUT
    @BodyLimit(TreeModel.MAX_BYTES)
    @Operation(summary = "Stores a model in XGBoost's JSON format, so that a policy can name it by its sha256")
    @RequestBody(
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_OCTET_STREAM,
                            schema = @Schema(type = SchemaType.STRING, format = "binary")))
    public ModelFile uploadModel(byte[] body) {
        return library.upload(body, caller.name());
    }

    @GET
    @RolesAllowed("viewer")
    @Operation(summary = "The models that were uploaded, newest first")
    public Page<ModelFile> listModels(
            @RestQuery @Nullable String after,
            @RestQuery @DefaultValue(Paging.USUAL_LIMIT) @Schema(minimum = "1", maximum = "100") int limit) {
        return library.list(Paging.of(after, limit));
    }

    @GET
    @RolesAllowed("viewer")
    @Path("{sha256}")
    @Produces(MediaType.APPLICATION_OCTET_STREAM)
    @Operation(summary = "A model's file, exactly as it was uploaded")
    @APIResponse(
            responseCode = "200",
            description = "OK",
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_OCTET_STREAM,
                            schema = @Schema(type = SchemaType.STRING, format = "binary")))
    public Response downloadModel(@RestPath String sha256) {
        return attachment(library, sha256);
    }

    /** Named so that a policy in the same folder finds it. */
    public static Response attachment(ModelLibrary library, String sha256) {
        return Response.ok(library.file(sha256), MediaType.APPLICATION_OCTET_STREAM)
                .header(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=\"" + sha256 + ".json\"")
                .build();
    }
}

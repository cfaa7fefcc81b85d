package dev.weir.alert.subject;

import dev.weir.kit.auth.KnowsScopes;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

/** A person's requests for access and for erasure. The value goes in the body, so that no proxy logs it. */
@Path("/v1/subjects")
@RolesAllowed("admin")
@KnowsScopes
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Subjects")
public class SubjectResource {
    private final Subjects subjects;

    SubjectResource(Subjects subjects) {
        this.subjects = subjects;
    }

    @POST
    @Path("/preview")
    @Operation(summary = "Count what an export would hold and an erasure would take")
    public SubjectPreview previewSubject(SubjectRequest request) {
        return subjects.preview(request);
    }

    @POST
    @Path("/export")
    @Operation(summary = "All that is held of one person")
    @APIResponse(
            responseCode = "200",
            description = "OK",
            content = @Content(schema = @Schema(implementation = SubjectExport.Document.class)))
    public Response exportSubject(SubjectRequest request) {
        return subjects.export(request);
    }

    @POST
    @Path("/erasure")
    @Operation(summary = "Erase one person, which cannot be undone")
    public Subjects.Erased eraseSubject(ErasureRequest request) {
        return subjects.erase(request.subject(), Boolean.TRUE.equals(request.lists()));
    }
}

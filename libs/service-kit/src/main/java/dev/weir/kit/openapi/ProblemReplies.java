package dev.weir.kit.openapi;

import static org.eclipse.microprofile.openapi.OASFactory.createAPIResponse;
import static org.eclipse.microprofile.openapi.OASFactory.createContent;
import static org.eclipse.microprofile.openapi.OASFactory.createHeader;
import static org.eclipse.microprofile.openapi.OASFactory.createMediaType;
import static org.eclipse.microprofile.openapi.OASFactory.createSchema;
import static org.eclipse.microprofile.openapi.models.media.Schema.SchemaType.INTEGER;
import static org.eclipse.microprofile.openapi.models.media.Schema.SchemaType.OBJECT;
import static org.eclipse.microprofile.openapi.models.media.Schema.SchemaType.STRING;

import dev.weir.kit.http.ProblemException;
import io.quarkus.smallrye.openapi.OpenApiFilter;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.eclipse.microprofile.openapi.OASFilter;
import org.eclipse.microprofile.openapi.models.Components;
import org.eclipse.microprofile.openapi.models.OpenAPI;
import org.eclipse.microprofile.openapi.models.Operation;
import org.eclipse.microprofile.openapi.models.media.MediaType;
import org.eclipse.microprofile.openapi.models.media.Schema;
import org.eclipse.microprofile.openapi.models.responses.APIResponse;

/** Declares the errors of every operation that needs a key, all of which are problem replies. */
@OpenApiFilter(stages = OpenApiFilter.RunStage.BUILD)
public final class ProblemReplies implements OASFilter {
    private static final Map<String, String> ERRORS = new TreeMap<>(Map.of(
            "401", "The key is missing, unknown or revoked.",
            "403", "The key may not make this call.",
            "422", "A field or a parameter is wrong or unknown.",
            "429", "Too many calls. Send it again after Retry-After.",
            "503", "A part of Weir is not answering. Send it again after Retry-After.",
            "default", "Another error, such as a 400 or a 413 for the body, a 404, a 409 or a 412."));

    @Override
    public Operation filterOperation(Operation operation) {
        if (operation.getSecurity() != null) {
            ERRORS.forEach(
                    (status, meaning) -> operation.getResponses().addAPIResponse(status, reply(status, meaning)));
        }
        return operation;
    }

    /** A service's own file may have added members. */
    @Override
    public void filterOpenAPI(OpenAPI document) {
        Components components = document.getComponents();
        Schema problem = components.getSchemas().getOrDefault("Problem", createSchema());
        components.addSchema(
                "Problem",
                problem.type(List.of(OBJECT))
                        .description("An error, in the format of RFC 9457.")
                        .required(List.of("title", "status", "code", "detail"))
                        .addProperty("title", createSchema().addType(STRING))
                        .addProperty("status", createSchema().addType(INTEGER))
                        .addProperty(
                                "code", createSchema().addType(STRING).description("For programs. It never changes."))
                        .addProperty(
                                "field",
                                createSchema().addType(STRING).description("The field, parameter or header at fault."))
                        .addProperty("detail", createSchema().addType(STRING).description("For people.")));
    }

    private static APIResponse reply(String status, String meaning) {
        MediaType problem = createMediaType().schema(createSchema().ref("Problem"));
        APIResponse reply = createAPIResponse()
                .description(meaning)
                .content(createContent().addMediaType(ProblemException.MEDIA_TYPE, problem));
        return status.equals("429") || status.equals("503")
                ? reply.addHeader(
                        "Retry-After",
                        createHeader()
                                .description("Seconds")
                                .schema(createSchema().addType(INTEGER)))
                : reply;
    }
}

package dev.weir.alert.review.lookup;

import dev.weir.alert.index.Page;
import dev.weir.alert.index.Paging;
import dev.weir.alert.review.EventAt;
import dev.weir.kit.http.ProblemException;
import dev.weir.model.decision.Decision;
import dev.weir.model.event.Field;
import dev.weir.model.event.NormalForms;
import dev.weir.model.input.Fields;
import dev.weir.model.input.InvalidInputException;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/v1")
@RolesAllowed("analyst")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Decisions")
public class LookupResource {

    private final DecisionQueries decisions;
    private final EntityQueries entities;
    private final NormalForms forms;

    LookupResource(DecisionQueries decisions, EntityQueries entities, NormalForms forms) {
        this.decisions = decisions;
        this.entities = entities;
        this.forms = forms;
    }

    @GET
    @Path("decisions")
    @Operation(summary = "Recent decisions, newest first: everybody's, or with field and value one entity's")
    public Page<Decision> listDecisions(
            @RestQuery @Nullable Field field,
            @RestQuery @Nullable String value,
            @RestQuery @Nullable String after,
            @RestQuery @DefaultValue(Paging.USUAL_LIMIT) @Schema(minimum = "1", maximum = "500") int limit) {
        Paging paging = Paging.of(after, limit);
        if (field == null && value == null) {
            return decisions.recent(paging);
        }
        Field entity = entity(Fields.required("field", field));
        return entities.decisions(entity, forms.of(entity, Fields.required("value", value)), paging);
    }

    @GET
    @Path("decisions/{type}/{id}")
    @Operation(summary = "One decision, with all its revisions")
    public DecisionQueries.Revised getDecision(@RestPath String type, @RestPath String id) {
        return decisions
                .find(EventAt.key(type, id))
                .orElseThrow(() -> ProblemException.notFound("there is no such decision"));
    }

    @GET
    @Path("entities")
    @Operation(summary = "An entity's neighbours, its allowed payments with their totals, and the lists that it is on")
    public EntityProfile getEntity(
            @RestQuery @Parameter(required = true) Field field, @RestQuery @Parameter(required = true) String value) {
        return entities.profile(entity(field), forms.of(field, value));
    }

    @GET
    @Path("search")
    @Operation(summary = "The entities and events that an id names")
    public EntityQueries.Hits search(@RestQuery @Parameter(required = true) String q) {
        return entities.search(q);
    }

    private static Field entity(Field field) {
        if (!field.isEntity()) {
            throw new InvalidInputException("field", "must be one of " + Field.ENTITIES);
        }
        return field;
    }
}

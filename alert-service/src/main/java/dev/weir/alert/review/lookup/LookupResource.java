package dev.weir.alert.review.lookup;

import dev.weir.alert.index.Page;
import dev.weir.alert.index.Paging;
import dev.weir.alert.review.EventAt;
import dev.weir.kit.http.ProblemException;
import dev.weir.kit.http.Query;
import dev.weir.model.decision.Decision;
import dev.weir.model.event.Field;
import dev.weir.model.event.NormalForms;
import dev.weir.model.input.InvalidInputException;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.enums.ParameterIn;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

@Path("/v1")
@RolesAllowed("analyst")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Decisions")
public class LookupResource {
    private static final int MAX_PER_PAGE = 500;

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
    @Parameter(name = "field", in = ParameterIn.QUERY)
    @Parameter(name = "value", in = ParameterIn.QUERY)
    @Parameter(name = "after", in = ParameterIn.QUERY)
    @Parameter(name = "limit", in = ParameterIn.QUERY)
    public Page<Decision> decisions(@Context RoutingContext http) {
        Query query = Query.of(http, "field", "value", "after", "limit");
        Paging paging = Paging.of(query, MAX_PER_PAGE);
        if (query.text("field") == null && query.text("value") == null) {
            return decisions.recent(paging);
        }
        Field field = entity(query);
        return entities.decisions(field, forms.of(field, query.required("value")), paging);
    }

    @GET
    @Path("decisions/{type}/{id}")
    @Operation(summary = "One decision, with all its revisions")
    public DecisionQueries.Revised decision(@PathParam("type") String type, @PathParam("id") String id) {
        return decisions
                .find(EventAt.key(type, id))
                .orElseThrow(() -> ProblemException.notFound("there is no such decision"));
    }

    @GET
    @Path("entities")
    @Operation(summary = "An entity's neighbours, its allowed payments with their totals, and the lists that it is on")
    @Parameter(name = "field", in = ParameterIn.QUERY, required = true)
    @Parameter(name = "value", in = ParameterIn.QUERY, required = true)
    public EntityProfile entity(@Context RoutingContext http) {
        Query query = Query.of(http, "field", "value");
        Field field = entity(query);
        return entities.profile(field, forms.of(field, query.required("value")));
    }

    @GET
    @Path("search")
    @Operation(summary = "The entities and events that an id names")
    @Parameter(name = "q", in = ParameterIn.QUERY, required = true)
    public EntityQueries.Hits search(@Context RoutingContext http) {
        return entities.search(Query.of(http, "q").required("q"));
    }

    private static Field entity(Query query) {
        return Field.named(query.required("field"))
                .filter(Field::isEntity)
                .orElseThrow(() -> new InvalidInputException("field", "must be one of " + Field.ENTITIES));
    }
}

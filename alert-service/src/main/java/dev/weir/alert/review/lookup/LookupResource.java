package dev.weir.alert.review.lookup;

import dev.weir.alert.request.EntityFields;
import dev.weir.alert.request.MerchantFilter;
import dev.weir.alert.request.Page;
import dev.weir.alert.request.Paging;
import dev.weir.alert.review.EventLedger;
import dev.weir.alert.review.alerts.AlertFilter;
import dev.weir.alert.review.alerts.AlertFilterRequest;
import dev.weir.kit.auth.KnowsScopes;
import dev.weir.ledger.events.EntityGraph;
import dev.weir.ledger.events.EventFilter;
import dev.weir.model.event.EventKey;
import dev.weir.model.event.Field;
import dev.weir.model.event.NormalForms;
import dev.weir.model.input.Fields;
import dev.weir.model.input.InvalidInputException;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import java.time.Instant;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/v1")
@RolesAllowed("viewer")
@KnowsScopes
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Decisions")
public class LookupResource {

    private final EventLedger ledger;
    private final DecisionQueries decisions;
    private final EntityQueries entities;
    private final NormalForms forms;

    LookupResource(EventLedger ledger, DecisionQueries decisions, EntityQueries entities, NormalForms forms) {
        this.ledger = ledger;
        this.decisions = decisions;
        this.entities = entities;
        this.forms = forms;
    }

    @GET
    @Path("decisions")
    @Operation(
            summary = "Events with their latest revisions, newest first. Field and value name one more filter.",
            description = AlertFilter.OWN_ENTITIES)
    public Page<LedgerEvent> listDecisions(
            @BeanParam AlertFilterRequest wanted,
            @Context RoutingContext http,
            @RestQuery @Nullable Field field,
            @RestQuery @Nullable String value,
            @RestQuery @Nullable String after,
            @RestQuery @DefaultValue(Paging.USUAL_LIMIT) @Schema(minimum = "1", maximum = "500") int limit) {
        EventFilter filter = wanted.filter(http, forms);
        if (field != null || value != null) {
            Field entity = entity(Fields.required("field", field));
            if (filter.fields().containsKey(entity)) {
                throw new InvalidInputException("field", "must not name a filter that is given already");
            }
            filter = filter.with(entity, forms.of(entity, Fields.required("value", value)));
        }
        return ledger.page(filter, Paging.of(after, limit), LedgerEvent::of);
    }

    @GET
    @Path("decisions/{type}/{id}")
    @Operation(summary = "One decision, with all its revisions, its outcomes and its label")
    public DecisionQueries.Revised getDecision(
            @RestPath String type, @RestPath String id, @RestQuery @Nullable Instant time) {
        return decisions.require(EventKey.of(type, id), time);
    }

    @GET
    @Path("entities")
    @Operation(summary = "An entity's neighbours, its allowed payments with their totals, and the lists that it is on")
    public EntityProfile getEntity(
            @RestQuery @Parameter(required = true) Field field,
            @RestQuery @Parameter(required = true) String value,
            @RestQuery @Nullable String merchantId) {
        return entities.profile(entity(field), forms.of(field, value), MerchantFilter.of(merchantId));
    }

    @GET
    @Path("entities/graph")
    @Operation(summary = "The entities that are linked to one by the events that they share")
    public EntityGraph getEntityGraph(
            @RestQuery @Parameter(required = true) Field field,
            @RestQuery @Parameter(required = true) String value,
            @RestQuery @DefaultValue("2") @Schema(minimum = "1", maximum = "5") int depth,
            @RestQuery @Nullable String merchantId) {
        return entities.graph(entity(field), forms.of(field, value), MerchantFilter.of(merchantId), depth);
    }

    @GET
    @Path("search")
    @Operation(summary = "The entities and events that an id names")
    public EntityQueries.Hits search(
            @RestQuery @Parameter(required = true) String q, @RestQuery @Nullable String merchantId) {
        return entities.search(q, MerchantFilter.of(merchantId));
    }

    private static Field entity(Field field) {
        return EntityFields.require("field", field);
    }
}

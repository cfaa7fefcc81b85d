package dev.weir.ingest.outcome;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.ingest.http.Batches;
import dev.weir.kit.auth.Caller;
import dev.weir.kit.auth.KnowsScopes;
import dev.weir.kit.geo.GeoLookup;
import dev.weir.kit.http.BodyLimit;
import dev.weir.kit.http.ProblemException;
import dev.weir.kit.http.Query;
import dev.weir.model.event.Event;
import dev.weir.model.event.EventReader;
import dev.weir.model.event.NormalForms;
import dev.weir.model.input.Fields;
import dev.weir.model.input.InvalidInputException;
import dev.weir.model.input.JsonInput;
import dev.weir.model.log.Input.EventPosted;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

/** Takes outcomes in bulk. */
@Path("/v1/outcomes")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Events")
public class OutcomeResource {
    /** Their items wait among the payments, whose places they must not use up. */
    private static final int MAX_CALLS = 2;

    private final EventReader reader;
    private final GeoLookup geo;
    private final BulkOutcomes bulk;
    private final Semaphore calls = new Semaphore(MAX_CALLS);

    record Receipts(List<BulkOutcomes.Receipt> items) {}

    OutcomeResource(NormalForms forms, GeoLookup geo, BulkOutcomes bulk) {
        this.reader = new EventReader(forms);
        this.geo = geo;
        this.bulk = bulk;
    }

    /** Blocks a worker thread, which keeps the parsing of a large array off the payments' event loop. */
    @POST
    @RolesAllowed("gateway")
    @KnowsScopes
    @BodyLimit(1 << 20)
    @Operation(
            summary = "Report many outcomes, such as chargebacks",
            description = "The body may be up to 1 MiB. The reply has one item for each outcome, in the same order."
                    + " Only those that are linked or pending were stored by this call.")
    @RequestBody(ref = "Outcomes")
    public Receipts postOutcomes(@Context RoutingContext http, byte[] body) {
        Query.of(http);
        List<EventPosted> outcomes = Batches.read(JsonInput.parse(body), "outcomes", this::outcome);
        Caller caller = Caller.of(http);
        outcomes.stream()
                .map(outcome -> outcome.event().merchantId())
                .filter(Objects::nonNull)
                .forEach(caller::requireScope);
        if (!calls.tryAcquire()) {
            throw ProblemException.tooMany("overloaded", "too many arrays of outcomes are being taken");
        }
        try {
            return new Receipts(Batches.await(http, () -> bulk.take(outcomes, caller.scope())));
        } finally {
            calls.release();
        }
    }

    private EventPosted outcome(JsonNode json) {
        Event event = reader.read(json, null);
        Fields.required("transactionId", event.transactionId());
        if (!event.isOutcome()) {
            throw new InvalidInputException("type", "must not be transaction here; payments go to /v1/transactions");
        }
        return EventPosted.of(event.withGeo(geo.find(event.ip())));
    }
}

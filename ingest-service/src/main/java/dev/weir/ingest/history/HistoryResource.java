package dev.weir.ingest.history;

import dev.weir.index.progress.JobProgress;
import dev.weir.ingest.http.Batches;
import dev.weir.ingest.ledger.Awaited;
import dev.weir.ingest.ledger.LedgerReader;
import dev.weir.kit.auth.Caller;
import dev.weir.kit.auth.KnowsScopes;
import dev.weir.kit.geo.GeoLookup;
import dev.weir.kit.http.BodyLimit;
import dev.weir.kit.http.ProblemException;
import dev.weir.kit.http.Query;
import dev.weir.kit.publish.Appended;
import dev.weir.kit.publish.Publisher;
import dev.weir.model.event.EventReader;
import dev.weir.model.event.NormalForms;
import dev.weir.model.input.JsonInput;
import dev.weir.model.log.Input.PastEventImported;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

/** Imports past events, no faster than the job takes them, so that live payments do not queue behind an import. */
@Path("/v1/history")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Events")
public class HistoryResource {
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final PastEvents pastEvents;
    private final Publisher publisher;
    private final JobProgress progress;
    private final PastPayments payments;
    private final LedgerReader ledger;
    private final Clock clock;

    /** @param unlinked how many of the batch's outcomes name a payment that Weir does not have */
    record ImportReply(Instant time, int unlinked) {}

    HistoryResource(
            NormalForms forms,
            GeoLookup geo,
            Publisher publisher,
            JobProgress progress,
            PastPayments payments,
            LedgerReader ledger,
            Clock clock) {
        this.pastEvents = new PastEvents(new EventReader(forms), event -> event.withGeo(geo.find(event.ip())));
        this.publisher = publisher;
        this.progress = progress;
        this.payments = payments;
        this.ledger = ledger;
        this.clock = clock;
    }

    /** Blocks a worker thread, which keeps the parsing of a large batch off the payments' event loop. */
    @POST
    @RolesAllowed("admin")
    @KnowsScopes
    @BodyLimit(4 << 20)
    @Operation(
            summary = "Add past events to history, without deciding them",
            description = "The body may be up to 4 MiB. The reply waits until the job has nearly caught up.")
    @RequestBody(ref = "History")
    public ImportReply importHistory(@Context RoutingContext http, byte[] body) {
        Query.of(http);
        List<PastEventImported> past = pastEvents.read(JsonInput.parse(body), clock.instant());
        Caller caller = Caller.of(http);
        past.stream()
                .map(PastEventImported::event)
                .filter(event -> !event.isOutcome())
                .forEach(event -> caller.requireScope(event.merchantId()));
        progress.requireCurrent("no history is taken now").join();
        PastPayments.Linked linked = Batches.await(http, () -> payments.link(past, caller));
        Appended last = Appended.latest(publisher.publishAll(linked.batch()).join());
        payments.written(past);
        if (!progress.awaitHandled(last.timeMillis(), PATIENCE)) {
            throw ProblemException.unavailable(
                    "job_behind", "the job has not reached this batch yet; sent again, it still counts once");
        }
        // A GET does not wait for imports, which are rare.
        if (linked.concernsDecisions()) {
            ledger.read(Awaited.IMPORTS, (events, filling) -> true).join();
        }
        return new ImportReply(last.time(), linked.unlinked());
    }
}

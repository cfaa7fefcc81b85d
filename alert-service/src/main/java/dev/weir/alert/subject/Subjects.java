package dev.weir.alert.subject;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.weir.alert.ledger.LedgerSpan;
import dev.weir.alert.log.ControlLog;
import dev.weir.alert.startup.Installation;
import dev.weir.kit.auth.Caller;
import dev.weir.ledger.erasure.ErasureRecord;
import dev.weir.ledger.events.Horizon;
import dev.weir.model.event.NormalForms;
import dev.weir.model.event.UserIds;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Semaphore;
import java.util.function.BiFunction;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** Requests about one person, within the scope of the request's caller. Every method blocks. */
@Singleton
public final class Subjects {
    private static final Duration TURN_PATIENCE = Duration.ofSeconds(10);

    private final Caller caller;
    private final NormalForms forms;
    private final UserIds userIds;
    private final HoldingsFinder finder;
    private final Eraser eraser;
    private final ControlLog control;
    private final Horizon horizon;
    private final Semaphore turns = new Semaphore(2, true);

    /** The id is the one that the audit log gives. Events from {@code time} on are ordinary ones. */
    @Schema(name = "Erasure")
    public record Erased(
            String id, Instant time, @JsonUnwrapped ErasureRecord.Counts counts) {}

    Subjects(
            Caller caller,
            NormalForms forms,
            Installation installation,
            HoldingsFinder finder,
            Eraser eraser,
            ControlLog control,
            LedgerSpan span) {
        this.caller = caller;
        this.forms = forms;
        this.userIds = installation.userIds();
        this.finder = finder;
        this.eraser = eraser;
        this.control = control;
        this.horizon = span.horizon();
    }

    public SubjectPreview preview(SubjectRequest request) {
        return withHoldings(request.resolve(caller, forms, userIds), (time, found) -> SubjectPreview.of(found));
    }

    /** Whatever refuses the request does so here, before the first byte. */
    public Response export(SubjectRequest request) {
        Inquiry inquiry = request.resolve(caller, forms, userIds);
        SubjectExport export = withHoldings(inquiry, (time, found) -> {
            ErasureRecord record = new ErasureRecord.Exported(
                    inquiry.subject().field(), inquiry.subject().where().scope(), found.eventCount(), caller.name());
            control.append(record.key(), record);
            return new SubjectExport(inquiry, time, found, finder, horizon);
        });
        return Response.ok(export, MediaType.APPLICATION_JSON_TYPE)
                .header(HttpHeaders.CACHE_CONTROL, "no-store")
                .header(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=\"subject.json\"")
                .build();
    }

    public Erased erase(SubjectRequest request, boolean lists) {
        ErasureRecord.Begun erasure = eraser.erase(request.resolve(caller, forms, userIds), lists, caller.name());
        return new Erased(erasure.id(), erasure.until(), erasure.counts());
    }

    private <T> T withHoldings(Inquiry inquiry, BiFunction<Instant, Holdings, T> use) {
        Turns.take(turns, TURN_PATIENCE, "too many requests about people are under way");
        try {
            Instant time = finder.settle();
            Holdings found = finder.find(inquiry, time);
            finder.requireMerchantIfMeant(inquiry.subject(), found);
            return use.apply(time, found);
        } finally {
            turns.release();
        }
    }
}

package dev.weir.alert.subject;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonRawValue;
import com.fasterxml.jackson.core.JsonGenerator;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import dev.weir.alert.reference.lists.Listed;
import dev.weir.alert.reference.profile.StoredProfile;
import dev.weir.alert.review.lookup.LedgerEvent;
import dev.weir.ledger.events.EventQueries;
import dev.weir.ledger.events.EventRow;
import dev.weir.ledger.events.Horizon;
import dev.weir.ledger.index.Place;
import dev.weir.ledger.label.Aftermath;
import dev.weir.ledger.review.Activity;
import dev.weir.model.erasure.Redaction;
import dev.weir.model.event.Event;
import dev.weir.model.event.Label;
import dev.weir.model.json.Json;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * Writes all that is held of a person as one {@link Document}. It reads a few events at a time and only then writes them,
 * so a slow download holds nothing in the ledger.
 */
public final class SubjectExport implements StreamingOutput {
    private static final int STEP_EVENTS = 20;

    private final Inquiry inquiry;
    private final Instant time;
    private final Holdings holdings;
    private final HoldingsFinder finder;
    private final Horizon horizon;

    /**
     * The shape of the reply.
     *
     * @param events newest first, each payment after its outcomes
     * @param olderEvents labelled payments that have left the ledger
     * @param complete comes last, so an export that was cut short lacks it and is not valid JSON
     */
    @Schema(name = "SubjectExport")
    public record Document(
            SubjectPreview.Value subject,
            Instant time,
            List<StoredProfile> profiles,
            List<Listed> listEntries,
            List<OlderEvent> olderEvents,
            List<ExportedEvent> events,
            boolean complete) {}

    /** The latest revision, in which other events are shown without their people, and what analysts did, newest first. */
    @Schema(name = "SubjectEvent")
    public record ExportedEvent(
            @JsonRawValue @Schema(implementation = LedgerEvent.class)
            String decision,

            @Nullable Label label,
            @Nullable Instant labelTime,
            List<Activity> activity) {}

    /** With the latest change of its label. */
    @Schema(name = "SubjectOlderEvent")
    public record OlderEvent(Instant time, Event event, Label label) {}

    SubjectExport(Inquiry inquiry, Instant time, Holdings holdings, HoldingsFinder finder, Horizon horizon) {
        this.inquiry = inquiry;
        this.time = time;
        this.holdings = holdings;
        this.finder = finder;
        this.horizon = horizon;
    }

    /** The generator is not closed after a failure, as it would close the open brackets too. */
    @Override
    public void write(OutputStream out) throws IOException {
        JsonGenerator json = Json.MAPPER.createGenerator(out);
        json.writeStartObject();
        json.writePOJOField("subject", SubjectPreview.Value.of(inquiry.subject()));
        json.writePOJOField("time", time);
        json.writePOJOField("profiles", holdings.profiles());
        json.writePOJOField("listEntries", holdings.listEntries());
        json.writePOJOField(
                "olderEvents",
                holdings.olderEvents().stream()
                        .map(label -> new OlderEvent(
                                label.time(), label.event(), label.change().label()))
                        .toList());
        json.writeArrayFieldStart("events");
        for (List<Place> some : Lists.partition(holdings.events(), STEP_EVENTS)) {
            for (ExportedEvent event : finder.read(sql -> read(some, sql))) {
                json.writePOJO(event);
            }
        }
        json.writeEndArray();
        json.writeBooleanField("complete", true);
        json.writeEndObject();
        json.flush();
    }

    private List<ExportedEvent> read(List<Place> events, Handle sql) {
        try (EventQueries ledger = new EventQueries(sql, horizon, inquiry.reach())) {
            Map<Place, EventRow> rows = Maps.uniqueIndex(ledger.at(events), EventRow::place);
            List<EventRow> inOrder = events.stream()
                    .flatMap(event -> Stream.ofNullable(rows.get(event)))
                    .toList();
            return Streams.stream(ledger.open(inOrder))
                    .map(stored -> exported(stored, ledger))
                    .toList();
        }
    }

    private static ExportedEvent exported(EventQueries.Opened stored, EventQueries ledger) {
        Aftermath labelled = Aftermath.of(stored.row().labels());
        try (Stream<Activity> activity = ledger.activity(stored.row())) {
            return new ExportedEvent(
                    new String(Redaction.withBlankRows(stored.json()), UTF_8),
                    labelled.label(),
                    labelled.labelTime(),
                    activity.toList());
        }
    }
}

package dev.weir.ingest.history;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.model.event.Event;
import dev.weir.model.event.EventReader;
import dev.weir.model.input.Fields;
import dev.weir.model.input.InvalidInputException;
import dev.weir.model.log.Input.PastEventImported;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Reads one batch of an import. One wrong item refuses them all, so that nothing is half written. */
final class PastEvents {
    static final int MAX_BATCH = 500;

    private static final Set<String> FIELDS = Set.of("time", "event");

    private final EventReader events;
    private final UnaryOperator<Event> locate;

    PastEvents(EventReader events, UnaryOperator<Event> locate) {
        this.events = events;
        this.locate = locate;
    }

    List<PastEventImported> read(JsonNode batch) {
        if (!batch.isArray() || batch.isEmpty() || batch.size() > MAX_BATCH) {
            throw new InvalidInputException("body", "must be an array of 1 to " + MAX_BATCH + " past events");
        }
        List<PastEventImported> past = new ArrayList<>();
        for (JsonNode item : batch) {
            try {
                Fields fields = Fields.of(item, FIELDS);
                past.add(new PastEventImported(event(fields), Fields.required("time", fields.time("time"))));
            } catch (InvalidInputException e) {
                throw inside("[" + past.size() + "]", item, e);
            }
        }
        return past;
    }

    private Event event(Fields item) {
        JsonNode json = Fields.required("event", item.node("event"));
        try {
            return locate.apply(events.read(json, Event.TRANSACTION));
        } catch (InvalidInputException e) {
            throw inside("event", json, e);
        }
    }

    private static InvalidInputException inside(String path, JsonNode node, InvalidInputException wrong) {
        return node.isObject() ? wrong.under(path) : new InvalidInputException(path, wrong.problem());
    }
}

package dev.weir.alert.review;

import static java.util.Objects.requireNonNull;

import dev.weir.alert.index.TimeOrder;
import dev.weir.model.decision.Decision;
import dev.weir.model.event.EventKey;
import dev.weir.model.event.NormalForms;
import dev.weir.model.input.Fields;
import java.time.Instant;

/** One event for good: an id alone may name another once history has forgotten it. */
public record EventAt(String type, String id, Instant time) {
    public EventAt {
        requireNonNull(type, "type");
        requireNonNull(id, "id");
        requireNonNull(time, "time");
    }

    public static EventAt of(Decision decision) {
        return new EventAt(decision.type(), decision.id(), decision.time());
    }

    public static String sortIdOf(Decision decision) {
        return of(decision).sortId();
    }

    /** The key within a {@link #sortId}. */
    public static EventKey keyIn(String sortId) {
        String[] parts = TimeOrder.rest(sortId).split("/", 2);
        return new EventKey(parts[0], parts[1]);
    }

    public static EventAt fromSortId(String sortId) {
        EventKey key = keyIn(sortId);
        return new EventAt(key.type(), key.id(), TimeOrder.time(sortId));
    }

    /** From a path or a body, in normal form. */
    public static EventKey key(String type, String id) {
        return new EventKey(NormalForms.type(type), Fields.identifier("id", id));
    }

    public String sortId() {
        return TimeOrder.id(time.toEpochMilli(), new EventKey(type, id).text());
    }
}

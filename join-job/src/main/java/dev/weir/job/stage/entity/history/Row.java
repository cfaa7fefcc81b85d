package dev.weir.job.stage.entity.history;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.weir.job.runtime.state.Decoder;
import dev.weir.model.event.Event;
import dev.weir.model.event.Field;
import dev.weir.model.outcome.Inheritance;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An event as history keeps it: with its time, without its long attributes, and knowing what it has inherited. Only the
 * time is decoded until more is asked.
 */
public final class Row {
    private static final int MAX_ATTRIBUTE_LENGTH = 128;

    /**
     * @param event with what it has inherited
     * @param guest whether it stands at a key that the event did not name itself
     */
    record Content(Event event, List<String> inherited, boolean guest) {}

    private final long timeMillis;
    private byte @Nullable [] bytes;
    private @Nullable Content content;
    private @Nullable Row asSent;
    /** Set if this is what another row was sent as. */
    private @Nullable Row origin;

    private Row(long timeMillis, byte @Nullable [] bytes, @Nullable Content content) {
        this.timeMillis = timeMillis;
        this.bytes = bytes;
        this.content = content;
    }

    public static Row of(long timeMillis, Event event) {
        return of(timeMillis, event, List.of());
    }

    public static Row of(long timeMillis, Event event, List<String> inherited) {
        return new Row(timeMillis, null, new Content(withoutLongAttributes(event), inherited, false));
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static Row read(byte[] bytes) {
        return new Row(new Decoder(bytes).number(), bytes, null);
    }

    public long timeMillis() {
        return timeMillis;
    }

    @JsonValue
    public byte[] bytes() {
        if (bytes == null) {
            bytes = RowCodec.write(timeMillis, requireNonNull(content));
        }
        return bytes;
    }

    public Event event() {
        return content().event();
    }

    /** Whose event it is, also if it only inherited that. */
    public @Nullable String merchantId() {
        return (origin == null ? this : origin).event().merchantId();
    }

    public boolean isGuest() {
        return content().guest();
    }

    /** Without what it has inherited. Null for a guest, which would then not be at this key at all. */
    public @Nullable Row asSent() {
        Content whole = content();
        if (whole.guest()) {
            return null;
        }
        if (whole.inherited().isEmpty()) {
            return this;
        }
        if (asSent == null) {
            asSent = of(timeMillis, Inheritance.asSent(whole.event(), whole.inherited()));
            asSent.origin = this;
        }
        return asSent;
    }

    /** The row for the key of one field. */
    public Row under(Field field) {
        Content whole = content();
        boolean guest = field.of(whole.event()) == null || whole.inherited().contains(field.jsonName());
        return guest ? new Row(timeMillis, null, new Content(whole.event(), whole.inherited(), true)) : this;
    }

    /** See {@link Event#erased}. */
    public Row erased() {
        Content whole = content();
        return new Row(timeMillis, null, new Content(whole.event().erased(), whole.inherited(), whole.guest()));
    }

    public Row at(long otherTimeMillis) {
        return otherTimeMillis == timeMillis ? this : new Row(otherTimeMillis, null, content());
    }

    private Content content() {
        if (content == null) {
            content = RowCodec.read(requireNonNull(bytes));
        }
        return content;
    }

    private static Event withoutLongAttributes(Event event) {
        if (event.attributes().isEmpty()) {
            return event;
        }
        Map<String, Object> kept = new HashMap<>(event.attributes());
        boolean changed =
                kept.values().removeIf(value -> value instanceof String text && text.length() > MAX_ATTRIBUTE_LENGTH);
        return changed ? event.withAttributes(kept) : event;
    }
}

package dev.weir.alert.log;

import static java.util.Objects.requireNonNullElse;

import dev.weir.model.log.Topic;
import dev.weir.model.log.UnreadableRecordException;
import dev.weir.model.log.Wire;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The features that share {@link Topic#CONTROL}. Each owns the kinds, and the record keys, that begin with its word. */
public enum ControlOwner {
    ALERTS("alert"),
    SUBJECTS("subject"),
    WEBHOOKS("webhook");

    private final String word;

    private record Envelope(@Nullable String kind) {}

    ControlOwner(String word) {
        this.word = word;
    }

    /** Null for a tombstone and for another feature's record. A record that is nobody's is unreadable. */
    public <T> @Nullable T read(byte @Nullable [] value, Class<T> type) throws UnreadableRecordException {
        if (value == null) {
            return null;
        }
        String kind = requireNonNullElse(Wire.read(value, Envelope.class).kind(), "");
        boolean anothers = Arrays.stream(values()).anyMatch(owner -> owner != this && kind.startsWith(owner.word));
        return anothers ? null : Wire.read(value, type);
    }
}

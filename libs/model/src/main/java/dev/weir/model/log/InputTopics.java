package dev.weir.model.log;

import dev.weir.model.event.EventKey;
import org.jspecify.annotations.Nullable;

/** The topic of each input. */
public final class InputTopics {
    private InputTopics() {}

    /** Ticks have no topic of their own: they go to all of {@link Topic#INPUTS}. */
    public static Topic topicOf(Input input) {
        // An erasure must outlast the labels that it undoes.
        if (input instanceof Input.Labelled || input instanceof Input.EventErased) {
            return Topic.LABELS;
        }
        if (keyOf(input) != null || input instanceof Input.EntityErased) {
            return Topic.EVENTS;
        }
        return input instanceof Input.FingerprintPosted ? Topic.FINGERPRINTS : Topic.REFERENCE;
    }

    /** The event that an input is about, unless it is a label. Null for any other input. */
    public static @Nullable EventKey keyOf(Input input) {
        if (input instanceof Input.EventPosted posted) {
            return posted.event().key();
        }
        if (input instanceof Input.PastEventImported past) {
            return past.event().key();
        }
        if (input instanceof Input.EventErased erased) {
            return erased.key();
        }
        return input instanceof Input.IdAsked asked ? asked.key() : null;
    }
}

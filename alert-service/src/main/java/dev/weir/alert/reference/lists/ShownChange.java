package dev.weir.alert.reference.lists;

import org.jspecify.annotations.Nullable;

/**
 * What came of changing an entry on condition that it is still as somebody saw it.
 *
 * @param entry as it was found; null if it was gone
 */
public record ShownChange(Effect effect, @Nullable Listed entry) {
    public enum Effect {
        DONE,
        /** It was no longer on the list, so nothing was written. */
        GONE,
        /** Somebody had written it again, so nothing was written. */
        CHANGED
    }
}

package dev.weir.policy.expression;

import dev.cel.common.types.CelType;
import org.jspecify.annotations.Nullable;

/**
 * A path that a condition can read, such as {@code event.amount}.
 *
 * @param maxItems for a list or a map, the most it can hold; else 0
 */
record Variable(String path, CelType type, int maxItems, Source source) {
    interface Source {
        /** Null if the value is absent. */
        @Nullable
        Object read(Scope scope);
    }
}

package dev.weir.alert.request;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Part of a longer list. The next part is had by passing {@code next} as {@code after}; the last has none.
 *
 * @param partial true while the ledger is still being filled, when older items may be missing
 */
public record Page<T>(
        List<T> items,
        @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable String next,
        @Nullable Boolean partial) {

    public Page(List<T> items, @Nullable String next) {
        this(items, next, null);
    }
}

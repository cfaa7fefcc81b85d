package dev.weir.alert.index;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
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

    /** Ends the page early if its items are large. It then goes on after the last of them, and not at {@code next}. */
    public static <T> Page<T> bounded(
            List<String> ids, @Nullable String next, Function<List<String>, Stream<T>> load, Function<T, String> idOf) {
        Portion<T> portion = Portion.firstOf(load.apply(ids));
        List<T> items = portion.items();
        return new Page<>(
                items, portion.isCutFrom(ids.size()) ? Paging.cursor(idOf.apply(items.get(items.size() - 1))) : next);
    }
}

package dev.weir.alert.request;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.model.input.InvalidInputException;
import java.util.Base64;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Which part of a list is wanted. A cursor names the last item seen and not a count, so that writes between two pages
 * neither repeat an item nor hide one.
 */
public record Paging(@Nullable String after, int limit) {
    public static final int DEFAULT_LIMIT = 50;

    /** The same, for annotations. */
    public static final String USUAL_LIMIT = "" + DEFAULT_LIMIT;

    public static Paging of(@Nullable String cursor, int limit) {
        return new Paging(id(cursor), limit);
    }

    /** The id that a cursor names. */
    public static @Nullable String id(@Nullable String cursor) {
        try {
            return cursor == null ? null : new String(Base64.getUrlDecoder().decode(cursor), UTF_8);
        } catch (IllegalArgumentException e) {
            throw wrongCursor();
        }
    }

    public static InvalidInputException wrongCursor() {
        return new InvalidInputException("after", "must be the next of an earlier reply");
    }

    public static String cursor(String id) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(id.getBytes(UTF_8));
    }

    /** The items are in order, and number more than the limit if a next page exists. */
    public <T> Page<T> cut(List<T> found, Function<T, String> idOf) {
        return found.size() <= limit
                ? new Page<>(found, null)
                : new Page<>(found.subList(0, limit), cursor(idOf.apply(found.get(limit - 1))));
    }

    /** The ids are in order, and number more than the limit if a next page exists. */
    public <T> Page<T> page(List<String> ids, Function<List<String>, List<T>> load) {
        if (ids.size() <= limit) {
            return new Page<>(load.apply(ids), null);
        }
        return new Page<>(load.apply(ids.subList(0, limit)), cursor(ids.get(limit - 1)));
    }
}

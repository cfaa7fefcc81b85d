package dev.weir.alert.review;

import com.google.common.primitives.Longs;
import dev.weir.alert.request.Paging;
import dev.weir.ledger.index.Place;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An event's place as the "next" of a page. */
public final class Cursors {
    private Cursors() {}

    public static @Nullable String of(@Nullable Place place) {
        return place == null ? null : Paging.cursor(place.timeMillis() + "/" + place.ref());
    }

    /** Takes the id that {@link Paging} finds in a cursor. */
    public static @Nullable Place place(@Nullable String id) {
        if (id == null) {
            return null;
        }
        List<Long> parts = Stream.of(id.split("/", 2))
                .map(Longs::tryParse)
                .filter(Objects::nonNull)
                .toList();
        if (parts.size() != 2) {
            throw Paging.wrongCursor();
        }
        return new Place(parts.get(0), parts.get(1));
    }
}

package dev.weir.alert.console.queue;

import dev.weir.alert.console.web.Form;
import dev.weir.alert.request.Paging;
import dev.weir.alert.review.Cursors;
import dev.weir.alert.review.alerts.Selection;
import dev.weir.ledger.index.Place;
import dev.weir.model.event.EventKey;
import dev.weir.model.event.Field;
import dev.weir.model.input.Fields;
import dev.weir.model.input.InvalidInputException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What was ticked in a form. Where that stands for alerts without naming them, it says how many the page showed. */
sealed interface Ticks {
    record Rows(List<Selection.Name> names) implements Ticks {}

    /** Oldest is how far down the page counted, unless it counted all. */
    record Groups(
            Field by,
            Set<String> keys,
            int alerts,
            @Nullable Place oldest) implements Ticks {}

    record Everything(int alerts, @Nullable Place oldest) implements Ticks {}

    static Ticks read(Form form) {
        if (form.has("everything")) {
            return new Everything(count(form.text("count")), place(form.text("countedTo")));
        }
        if (form.has("group")) {
            Set<String> keys = Set.copyOf(form.all("group"));
            // Each row of the page gives its size as COUNT/KEY.
            int alerts = form.all("size").stream()
                    .map(size -> size.split("/", 2))
                    .filter(size -> size.length == 2 && keys.contains(size[1]))
                    .mapToInt(size -> count(size[0]))
                    .sum();
            return new Groups(Field.fromString(form.required("by")), keys, alerts, place(form.text("groupedTo")));
        }
        List<String> named = form.all("alert");
        if (named.isEmpty()) {
            throw new InvalidInputException("rows", "must be chosen first: tick at least one");
        }
        if (named.size() > Selection.MAX_ALERTS) {
            throw Drawn.unreadable();
        }
        return new Rows(named.stream().map(Ticks::name).toList());
    }

    private static int count(@Nullable String text) {
        if (text == null || !text.matches("[0-9]{1,6}")) {
            throw Drawn.unreadable();
        }
        return Integer.parseInt(text);
    }

    private static @Nullable Place place(@Nullable String cursor) {
        return Cursors.place(Paging.id(cursor));
    }

    /** From {@link EventLine#tick}. */
    private static Selection.Name name(String text) {
        String[] parts = text.split("/", 3);
        if (parts.length < 3) {
            throw Drawn.unreadable();
        }
        return new Selection.Name(EventKey.of(parts[1], parts[2]), Fields.time("rows", parts[0]));
    }
}

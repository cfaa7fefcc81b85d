package dev.weir.alert.console.queue;

import dev.weir.alert.console.web.Form;
import dev.weir.alert.review.lookup.EntityQueries;
import dev.weir.model.event.Field;
import dev.weir.model.event.NormalForms;
import dev.weir.model.input.Fields;
import dev.weir.model.input.InvalidInputException;
import dev.weir.model.json.Times;
import jakarta.inject.Singleton;
import java.util.List;

/** Reads the form of filters. It is posted, so that only their normal forms reach an address. */
@Singleton
final class TypedFilters {
    private static final String NOBODY = "(nobody)";

    private final EntityQueries entities;
    private final NormalForms forms;

    TypedFilters(EntityQueries entities, NormalForms forms) {
        this.entities = entities;
        this.forms = forms;
    }

    EventView read(String path, Form form) {
        EventView view = EventView.read(path, form.names(), form::text, forms);
        String owner = form.text("owner");
        if (owner != null) {
            view = NOBODY.equals(owner) ? view.with("unassigned", "true") : view.with("assignee", owner);
        }
        for (String bound : List.of("from", "until")) {
            view = view.with(
                    bound, form.has(bound) ? Times.format(Fields.time(bound, form.required(bound) + "Z")) : null);
        }
        if (form.has("value")) {
            Field field = Field.fromString(form.required("field"));
            view = view.with(field.jsonName(), fitForAnAddress(field, form.required("value")));
        }
        // A wrong filter is told here, where it can be mended, and not on a page of its own.
        view.filter(forms);
        return view;
    }

    /** A card number typed in as some other id would stay as it is, so it must be an id that Weir has seen. */
    private String fitForAnAddress(Field field, String typed) {
        String value = forms.of(field, typed);
        boolean mayBeCardNumber = !forms.of(Field.CARD_ID, value).equals(value);
        if (mayBeCardNumber
                && entities.search(value, null).entities().stream()
                        .noneMatch(hit -> hit.field().equals(field))) {
            throw new InvalidInputException("value", "is not known under this field; for a card number, choose Card");
        }
        return value;
    }
}

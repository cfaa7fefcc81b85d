package dev.weir.alert.console.lists;

import dev.weir.alert.console.web.Form;
import dev.weir.model.event.Field;
import dev.weir.model.input.Fields;
import dev.weir.model.input.InvalidInputException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import org.jspecify.annotations.Nullable;

/** Reads what the forms of the page of lists have in common. */
final class ListForms {
    private static final int LAST_YEAR = 9999;

    private ListForms() {}

    /** One of the caller's own entities is chosen as such, and named in a box of its own. */
    static Field field(Form form) {
        String chosen = form.required("field");
        if (!chosen.equals(Field.OWN_PREFIX)) {
            return Field.fromString(chosen);
        }
        return Field.named(Field.OWN_PREFIX + form.required("entity"))
                .orElseThrow(() -> new InvalidInputException("entity", "must be a name such as phone or shipTo"));
    }

    static @Nullable String merchantId(Form form) {
        String typed = form.text("merchantId");
        return typed == null ? null : Fields.identifier("merchantId", typed);
    }

    /** The end date if one is given, and otherwise the end of the chosen length of time. Null is for ever. */
    static @Nullable Instant end(Form form, Instant now) {
        return form.has("until") ? endDate(form, now) : form.end("for", now);
    }

    /** The browser sends no time zone, and the console's times are in UTC. */
    static Instant endDate(Form form, Instant now) {
        LocalDateTime typed;
        try {
            typed = LocalDateTime.parse(form.required("until")).withNano(0);
        } catch (DateTimeParseException e) {
            throw new InvalidInputException("until", "must be a date and a time, such as 2027-02-01T00:00");
        }
        Instant end = typed.toInstant(ZoneOffset.UTC);
        if (!end.isAfter(now) || typed.getYear() > LAST_YEAR) {
            throw new InvalidInputException("until", "must lie in the future, before the year 10000");
        }
        return end;
    }
}

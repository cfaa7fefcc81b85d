package dev.weir.alert.console.web;

import dev.weir.model.event.Field;
import dev.weir.model.json.Json;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A named value on a page, which may be a link. */
public record Fact(String name, String value, @Nullable String href) {
    public static List<Fact> of(Map<String, ?> values) {
        return values.entrySet().stream()
                .map(entry -> new Fact(
                        entry.getKey(),
                        entry.getValue() instanceof String text ? text : Json.text(entry.getValue()),
                        null))
                .toList();
    }

    public static Fact of(Field field, String value) {
        return new Fact(Formats.label(field), value, field.isEntity() ? Links.entity(field, value) : null);
    }
}

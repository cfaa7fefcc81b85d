package dev.weir.alert.review.alerts;

import static java.util.Objects.requireNonNullElse;

import dev.weir.alert.review.AlertStatus;
import dev.weir.index.redis.RedisKeys;
import dev.weir.model.decision.Verdict;
import dev.weir.model.event.Field;
import org.jspecify.annotations.Nullable;

/** One thing that alerts have in common. The index keeps a set of alerts for each. */
public record Facet(String name, String value) {
    static final Facet ALL = new Facet("all", "");

    public static Facet of(AlertStatus status) {
        return new Facet("status", status.jsonName());
    }

    public static Facet of(Verdict verdict) {
        return new Facet("verdict", verdict.jsonName());
    }

    public static Facet of(Field field, String value) {
        return new Facet(field.jsonName(), value);
    }

    public static Facet rule(String rule) {
        return new Facet("rule", rule);
    }

    public static Facet type(String type) {
        return new Facet("type", type);
    }

    /** Null for the alerts that are nobody's. */
    public static Facet assignee(@Nullable String assignee) {
        return new Facet("assignee", requireNonNullElse(assignee, ""));
    }

    String key() {
        return RedisKeys.alerts(name, value);
    }
}

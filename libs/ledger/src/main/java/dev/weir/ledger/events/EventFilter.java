package dev.weir.ledger.events;

import com.google.common.collect.Maps;
import dev.weir.ledger.index.Terms;
import dev.weir.ledger.review.AlertStatus;
import dev.weir.ledger.review.Condition;
import dev.weir.ledger.review.Review;
import dev.weir.model.decision.RuleName;
import dev.weir.model.decision.Verdict;
import dev.weir.model.event.Event;
import dev.weir.model.event.Field;
import dev.weir.model.event.Label;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which events are wanted. What is null does not count. Values are in normal form.
 *
 * @param rule the text of a {@link RuleName}, as is the shadow rule
 * @param label unknown for the events that have none
 * @param alerts whether only alerts are; a status or an assignee implies it
 * @param assignee the empty text for the alerts that are nobody's
 * @param until is not included
 */
public record EventFilter(
        Map<Field, String> fields,
        @Nullable String type,
        @Nullable String id,
        @Nullable Verdict verdict,
        @Nullable String rule,
        @Nullable String shadowRule,
        @Nullable Label label,
        boolean alerts,
        @Nullable AlertStatus status,
        @Nullable String assignee,
        @Nullable Instant from,
        @Nullable Instant until) {

    public static final EventFilter ALL = of(Map.of());

    public EventFilter {
        alerts = alerts || status != null || assignee != null;
    }

    public static EventFilter of(Map<Field, String> fields) {
        return new EventFilter(fields, null, null, null, null, null, null, false, null, null, null, null);
    }

    /** Without a type, the events of any type that have the id. */
    public static EventFilter ofId(@Nullable String type, String id) {
        return new EventFilter(Map.of(), type, id, null, null, null, null, false, null, null, null, null);
    }

    /** Only alerts, and unless it names a status, only those with this one. */
    public EventFilter onlyAlerts(@Nullable AlertStatus otherwise) {
        return new EventFilter(
                fields,
                type,
                id,
                verdict,
                rule,
                shadowRule,
                label,
                true,
                status == null ? otherwise : status,
                assignee,
                from,
                until);
    }

    public EventFilter with(Field field, String value) {
        Map<Field, String> more = new HashMap<>(fields);
        more.put(field, value);
        return withFields(more);
    }

    EventFilter without(Field field) {
        return withFields(Maps.filterKeys(fields, other -> !field.equals(other)));
    }

    private EventFilter withFields(Map<Field, String> others) {
        return new EventFilter(
                others, type, id, verdict, rule, shadowRule, label, alerts, status, assignee, from, until);
    }

    /** All but the times, which bound the search itself. */
    public boolean matches(EventRow event) {
        Standing standing = event.standing();
        Review review = event.review();
        return event.fields().entrySet().containsAll(fields.entrySet())
                && (type == null || type.equals(event.type()))
                && (id == null || id.equals(event.id()))
                && (verdict == null || verdict == standing.verdict())
                && (rule == null || standing.rules().contains(rule))
                && (shadowRule == null || standing.shadowRules().contains(shadowRule))
                && (label == null || label == event.label())
                && (!alerts || (review != null && new Condition(status, assignee).holdsFor(review)));
    }

    Set<Long> terms() {
        return terms(
                fields,
                type,
                id,
                verdict,
                label,
                alerts,
                Stream.ofNullable(rule).toList(),
                Stream.ofNullable(shadowRule).toList());
    }

    static long alertTerm(Field field, String value) {
        return Terms.of("alert " + field.jsonName(), value);
    }

    /** What nearly every event has is not worth a term. */
    static Set<Long> terms(
            Map<Field, String> fields,
            @Nullable String type,
            @Nullable String id,
            @Nullable Verdict verdict,
            @Nullable Label label,
            boolean alert,
            Collection<String> rules,
            Collection<String> shadowRules) {
        Set<Long> terms = new HashSet<>();
        fields.forEach((field, value) -> terms.add(Terms.of(field, value)));
        if (alert) {
            // So that a large merchant's few alerts are found without going through its other events.
            fields.forEach((field, value) -> terms.add(alertTerm(field, value)));
        }
        rules.forEach(rule -> terms.add(Terms.of("rule", rule)));
        shadowRules.forEach(rule -> terms.add(Terms.of("shadow", rule)));
        if (id != null) {
            terms.add(Terms.ofId(id));
        }
        if (type != null && !type.equals(Event.TRANSACTION)) {
            terms.add(Terms.of("type", type));
        }
        if (verdict != null && verdict != Verdict.ALLOW) {
            terms.add(Terms.of("verdict", verdict.jsonName()));
        }
        if (label != null && label != Label.UNKNOWN) {
            terms.add(Terms.of("label", label.jsonName()));
        }
        return terms;
    }
}

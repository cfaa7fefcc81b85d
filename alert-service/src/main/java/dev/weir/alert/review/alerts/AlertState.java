package dev.weir.alert.review.alerts;

import dev.weir.alert.review.AlertAction;
import dev.weir.alert.review.AlertStatus;
import dev.weir.model.decision.Decision;
import dev.weir.model.decision.Verdict;
import dev.weir.model.event.Field;
import java.time.Instant;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What the index knows of an alert: one half from its decisions and one from analysts. Neither half reads the other,
 * so the two topics may be applied in any order.
 *
 * @param flagged null while only an action has been seen
 */
record AlertState(@Nullable Flagged flagged, Work work) {
    static final AlertState NONE = new AlertState(null, new Work(AlertStatus.OPEN, null, null, null, 0));

    /** The rules are those that fired in any revision that was flagged. The verdict is the latest. */
    record Flagged(String type, Verdict verdict, Set<String> rules, Map<Field, String> values) {}

    record Work(
            AlertStatus status,
            @Nullable String assignee,
            @Nullable String resolvedBy,
            @Nullable Instant resolvedAt,
            int comments) {}

    /** Revisions come in order. Those before the first review or block change nothing. */
    AlertState after(Decision decision) {
        boolean allowed = decision.verdict() == Verdict.ALLOW;
        if (allowed && flagged == null) {
            return this;
        }
        Set<String> rules = new TreeSet<>(flagged == null ? Set.of() : flagged.rules());
        if (!allowed) {
            decision.reasons().forEach(reason -> rules.add(reason.rule()));
        }
        Map<Field, String> values = new EnumMap<>(Field.class);
        for (Field field : Field.values()) {
            Optional.ofNullable(field.of(decision.event())).ifPresent(value -> values.put(field, value));
        }
        return new AlertState(new Flagged(decision.type(), decision.verdict(), rules, values), work);
    }

    AlertState after(AlertAction action, Instant time) {
        if (action instanceof AlertAction.Resolved resolved) {
            boolean open = resolved.status() == AlertStatus.OPEN;
            int comments = work.comments() + (resolved.comment() == null ? 0 : 1);
            return new AlertState(
                    flagged,
                    new Work(
                            resolved.status(),
                            work.assignee(),
                            open ? null : action.actor(),
                            open ? null : time,
                            comments));
        }
        String assignee = action instanceof AlertAction.Assigned assigned ? assigned.assignee() : work.assignee();
        int comments = work.comments() + (action instanceof AlertAction.Commented ? 1 : 0);
        return new AlertState(
                flagged, new Work(work.status(), assignee, work.resolvedBy(), work.resolvedAt(), comments));
    }

    /** All by which a filter finds it. */
    Set<Facet> facets() {
        if (flagged == null) {
            return Set.of();
        }
        Set<Facet> facets = new HashSet<>(List.of(
                Facet.ALL,
                Facet.of(work.status()),
                Facet.assignee(work.assignee()),
                Facet.of(flagged.verdict()),
                Facet.type(flagged.type())));
        flagged.rules().forEach(rule -> facets.add(Facet.rule(rule)));
        flagged.values().forEach((field, value) -> facets.add(Facet.of(field, value)));
        return facets;
    }
}

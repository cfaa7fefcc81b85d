package dev.weir.policy;

import dev.weir.model.decision.Verdict;
import dev.weir.model.event.Event;
import dev.weir.policy.expression.Condition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One rule of a policy. It has a {@code then}, a {@code score} or both.
 *
 * @param events the types that it applies to, or {@link #ALL_EVENTS}
 */
public record Rule(
        String id,
        @Nullable String description,
        List<String> events,
        Condition when,
        @Nullable Verdict then,
        @Nullable Integer score,
        boolean shadow) {
    public static final String ALL_EVENTS = "*";

    public Rule {
        events = List.copyOf(events);
    }

    /** No rule applies to the probe that a starting stack sends through itself. */
    public boolean appliesTo(String type) {
        return (events.contains(type) || events.contains(ALL_EVENTS)) && !type.equals(Event.PROBE_TYPE);
    }

    /** The paths in its condition, such as "fingerprint.riskScore". */
    public List<String> reads() {
        return when.paths();
    }
}

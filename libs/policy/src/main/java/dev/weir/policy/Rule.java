package dev.weir.policy;

import dev.weir.model.decision.Verdict;
import dev.weir.model.event.Event;
import dev.weir.policy.expression.Condition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One rule of a policy. It has at least one of {@code then}, {@code score} and {@code actions}.
 *
 * @param events the types that it applies to, or "*" for all that can still be stopped
 * @param actions what it asks of the gateway, such as "request_3ds"
 */
public record Rule(
        String id,
        @Nullable String description,
        List<String> events,
        Condition when,
        @Nullable Verdict then,
        @Nullable Integer score,
        List<String> actions,
        boolean shadow,
        @Nullable Rollout rollout,
        @Nullable Brake brake) {
    public Rule {
        events = List.copyOf(events);
        actions = List.copyOf(actions);
    }

    public boolean appliesTo(String type) {
        return EventTypes.cover(events, type);
    }

    /** False if it is a shadow rule, for all events or for this one. */
    public boolean isLiveFor(Event event) {
        return !shadow && (rollout == null || rollout.includes(id, event));
    }

    /** The paths in its condition, such as "fingerprint.riskScore", with all that an expr feature or a model among them reads in turn. */
    public List<String> reads() {
        return when.paths();
    }

    Rule inShadow() {
        return new Rule(id, description, events, when, then, score, actions, true, rollout, brake);
    }
}

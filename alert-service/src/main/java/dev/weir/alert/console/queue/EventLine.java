package dev.weir.alert.console.queue;

import dev.weir.ledger.events.EventQueries;
import dev.weir.ledger.events.EventRow;
import dev.weir.ledger.review.Review;
import dev.weir.model.decision.Decision;
import dev.weir.model.event.Label;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One event in a table. An imported one has no decision. */
public record EventLine(EventRow event, @Nullable Decision decision) {
    public static EventLine of(EventQueries.Opened stored) {
        return new EventLine(stored.row(), stored.row().isImported() ? null : stored.decision());
    }

    /** Names it in a form. */
    public String tick() {
        return event.place().time() + "/" + event.key().text();
    }

    /** Null unless it is an alert. */
    public @Nullable Review review() {
        return event.review();
    }

    public @Nullable String assignee() {
        return event.review() == null ? null : event.review().assignee();
    }

    public int comments() {
        return event.review() == null ? 0 : event.review().comments();
    }

    /** Its label, unless it has none or its alert's status says the same. */
    public @Nullable String otherLabel() {
        Label shown =
                event.review() == null ? Label.UNKNOWN : event.review().status().label();
        return event.label() == Label.UNKNOWN || event.label() == shown
                ? null
                : event.label().jsonName();
    }

    /** The rules that held or blocked an earlier revision, and no longer fire. */
    public List<String> earlierRules() {
        List<String> latest = decision == null
                ? List.of()
                : decision.reasons().stream().map(Decision.Reason::ruleName).toList();
        return event.standing().rules().stream()
                .filter(rule -> !latest.contains(rule))
                .toList();
    }
}

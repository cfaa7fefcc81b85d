package dev.weir.alert.review.alerts;

import static java.util.Objects.requireNonNullElse;

import dev.weir.kit.http.ProblemException;
import dev.weir.ledger.events.EventQueries;
import dev.weir.ledger.events.EventRow;
import dev.weir.ledger.review.Activity;
import dev.weir.ledger.review.Condition;
import dev.weir.ledger.review.Review;
import dev.weir.model.json.Times;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Says why an action's condition does not hold. */
public final class Conflicts {
    private static final String CODE = "alert_changed";
    private static final String CONSEQUENCE = ", so this call changed nothing";

    private Conflicts() {}

    /** About the first event for which it does not. */
    static Optional<ProblemException> among(List<EventRow> events, Condition condition, EventQueries ledger) {
        if (condition.noActionAfter() != null) {
            Optional<String> deeds = Deeds.since(condition.noActionAfter(), events, ledger);
            if (deeds.isPresent()) {
                return deeds.map(Conflicts::outdated);
            }
        }
        for (EventRow event : events) {
            Review review = ledger.review(event);
            if (!condition.holdsFor(review)) {
                return Optional.of(about(event, review, condition, ledger));
            }
        }
        return Optional.empty();
    }

    /** For an action from a page that no longer shows what is there. */
    public static ProblemException outdated(String whatHappened) {
        return new ProblemException(
                409,
                CODE,
                null,
                "since this page was drawn, " + whatHappened
                        + ". So your action was stopped: reload the page, and look again");
    }

    /** The action was void at its place in the log, although its condition holds again by now. */
    static ProblemException overtaken(Condition condition) {
        return ProblemException.conflict(
                CODE, condition.status() == null ? "ifAssignee" : "ifStatus", "another call came first" + CONSEQUENCE);
    }

    private static ProblemException about(EventRow event, Review review, Condition condition, EventQueries ledger) {
        boolean status = condition.status() != null && condition.status() != review.status();
        String state =
                status ? review.status().jsonName() : "assigned to " + requireNonNullElse(review.assignee(), "nobody");
        Optional<Activity> cause;
        try (Stream<Activity> newestFirst = ledger.activity(event)) {
            cause = newestFirst
                    .filter(act -> status ? act.status() != null : act.isAssignment())
                    .findFirst();
        }
        String since = cause.map(act -> " since %s changed that at %s".formatted(act.actor(), Times.format(act.time())))
                .orElse("");
        return ProblemException.conflict(
                CODE,
                status ? "ifStatus" : "ifAssignee",
                "%s is %s%s%s".formatted(event.key().text(), state, since, CONSEQUENCE));
    }
}

package dev.weir.alert.review.alerts;

import static java.util.Objects.requireNonNullElse;

import dev.weir.ledger.events.EventQueries;
import dev.weir.ledger.events.EventRow;
import dev.weir.ledger.review.Activity;
import dev.weir.ledger.review.AlertStatus;
import dev.weir.ledger.review.Reviews;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** Tells who did what to some events, as in "ada resolved 2 alerts as fraud at 09:30:00". */
final class Deeds {
    private static final int MAX_TOLD = 3;
    private static final int MAX_QUOTED = 200;
    private static final DateTimeFormatter CLOCK =
            DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT).withZone(ZoneOffset.UTC);

    private Deeds() {}

    /** The latest first. Empty if nobody has acted on them after that action. */
    static Optional<String> since(long action, List<EventRow> events, EventQueries ledger) {
        List<Reviews.Deed> deeds = ledger.deedsAfter(action, events, MAX_TOLD + 1);
        String told = deeds.stream()
                .limit(MAX_TOLD)
                .map(deed -> tell(deed.activity(), objectOf(deed, events)))
                .collect(Collectors.joining("; "));
        return deeds.isEmpty() ? Optional.empty() : Optional.of(deeds.size() > MAX_TOLD ? told + "; and more" : told);
    }

    private static String objectOf(Reviews.Deed deed, List<EventRow> events) {
        if (events.size() == 1) {
            return events.get(0).key().text();
        }
        String noun = events.stream().allMatch(event -> event.review() != null) ? "alert" : "event";
        return String.format(Locale.ROOT, "%,d %s%s", deed.events(), noun, deed.events() == 1 ? "" : "s");
    }

    private static String tell(Activity act, String object) {
        String did;
        if (act.status() == AlertStatus.OPEN) {
            did = "reopened " + object;
        } else if (act.status() != null) {
            did = "resolved " + object + " as " + act.status().jsonName();
        } else if (act.isAssignment()) {
            did = "assigned " + object + " to " + requireNonNullElse(act.assignee(), "nobody");
        } else {
            did = "commented on " + object;
        }
        return act.actor() + " " + did + " at " + CLOCK.format(act.time())
                + (act.comment() == null ? "" : quoted(act.comment()));
    }

    private static String quoted(String comment) {
        boolean fits = comment.codePointCount(0, comment.length()) <= MAX_QUOTED;
        return " (“" + (fits ? comment : comment.substring(0, comment.offsetByCodePoints(0, MAX_QUOTED)) + "…") + "”)";
    }
}

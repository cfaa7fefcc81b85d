package dev.weir.alert.console.queue;

import dev.weir.alert.console.web.Formats;
import dev.weir.alert.review.alerts.Conflicts;
import dev.weir.ledger.events.EventRow;
import dev.weir.ledger.review.Seen;
import dev.weir.model.event.Label;
import dev.weir.model.input.InvalidInputException;
import dev.weir.model.outcome.LabelChange;
import java.time.Instant;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** When a page was drawn. Its forms send this back, and their actions stop at whatever has happened since. */
public record Drawn(Seen seen, Instant time) {
    private static final Pattern TEXT = Pattern.compile("(-?[0-9]{1,18})_([0-9]{1,18})_([0-9]{1,18})");

    static Drawn read(@Nullable String text) {
        Matcher parts = TEXT.matcher(text == null ? "" : text);
        if (!parts.matches()) {
            throw unreadable();
        }
        return new Drawn(
                new Seen(Long.parseLong(parts.group(1)), Long.parseLong(parts.group(2))),
                Instant.ofEpochMilli(Long.parseLong(parts.group(3))));
    }

    static InvalidInputException unreadable() {
        return new InvalidInputException("rows", "must be chosen again: reload the page");
    }

    public String text() {
        return seen.action() + "_" + seen.arrival() + "_" + time.toEpochMilli();
    }

    /** A resolution overrules an outcome, so it must not do that to a chargeback that its analyst has not seen. */
    void requireNoOutcomeAgainst(Label wanted, EventRow event) {
        LabelChange outcome = event.labels().outcome();
        if (wanted != Label.UNKNOWN
                && outcome != null
                && outcome.label() != wanted
                && outcome.timeMillis() > time.toEpochMilli()) {
            throw Conflicts.outdated("an outcome labelled %s as %s at %s"
                    .formatted(
                            event.key().text(),
                            outcome.label().jsonName(),
                            Formats.clock(Instant.ofEpochMilli(outcome.timeMillis()))));
        }
    }
}

package dev.weir.alert.review.alerts;

import static java.util.Objects.requireNonNull;

import dev.weir.alert.reference.lists.Block;
import dev.weir.alert.review.Cursors;
import dev.weir.alert.review.EventLedger;
import dev.weir.alert.review.labels.LabelWriter;
import dev.weir.ledger.events.EventQueries.Found;
import dev.weir.ledger.events.EventRow;
import dev.weir.ledger.index.Place;
import dev.weir.ledger.review.AlertAction;
import dev.weir.ledger.review.AlertStatus;
import dev.weir.ledger.review.Condition;
import dev.weir.ledger.review.EventAt;
import dev.weir.model.input.InvalidInputException;
import dev.weir.model.list.ListEntry;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** What analysts do to alerts. Each call returns once reads see it, and gets a 409 if its condition does not hold. */
@Singleton
public final class AlertDesk {
    private final EventLedger ledger;
    private final LabelWriter labels;
    private final Blocker blocker;
    private final Assignees assignees;
    private final Clock clock;

    /**
     * The reply to an action.
     *
     * @param next set if a filter matches more alerts than one action takes; pass it back as after
     * @param blocks what came of each value that was to be blocked
     */
    @Schema(name = "AlertsChanged")
    public record Done(
            Instant time,
            int alerts,
            @Nullable String next,
            @Nullable List<Block> blocks) {}

    AlertDesk(EventLedger ledger, LabelWriter labels, Blocker blocker, Assignees assignees, Clock clock) {
        this.ledger = ledger;
        this.labels = labels;
        this.blocker = blocker;
        this.assignees = assignees;
        this.clock = clock;
    }

    /** It takes named events that are no alerts too, and returns once the next payment's features see the labels. */
    public Done resolve(Selection selection, Resolution resolution, @Nullable Condition condition, String actor) {
        Found found = select(selection, true, resolution.status() == AlertStatus.OPEN);
        requireHolds(condition, found);
        Resolution.Blocking blocking = resolution.block();
        List<ListEntry> entries = blocking == null ? List.of() : blocker.entriesFor(found.events(), blocking);
        if (blocking != null && entries.isEmpty() && !found.events().isEmpty()) {
            throw new InvalidInputException("block.fields", "must name a field that one of the alerts has");
        }
        // Blocking first leaves the alerts open if the call fails half way. But a void action must block nothing.
        List<Block> blocks = blocking != null && condition == null
                ? blocker.block(blocking.list(), entries, Blocker.RESOLVED_AS_FRAUD)
                : null;
        Instant time = write(
                found,
                alerts ->
                        new AlertAction.Resolved(alerts, resolution.status(), resolution.comment(), actor, condition));
        if (blocking != null && condition != null) {
            blocks = blocker.block(blocking.list(), entries, Blocker.RESOLVED_AS_FRAUD);
        }
        labels.write(placesOf(found));
        return done(found, time, blocks);
    }

    public Done assign(Selection selection, @Nullable String assignee, @Nullable Condition condition, String actor) {
        Found found = select(selection, false, false);
        assignees.requireAble(assignee, found.events());
        return act(found, condition, alerts -> new AlertAction.Assigned(alerts, assignee, actor, condition));
    }

    public Done comment(Selection selection, String comment, @Nullable Condition condition, String actor) {
        Found found = select(selection, false, false);
        return act(found, condition, alerts -> new AlertAction.Commented(alerts, comment, actor, condition));
    }

    /** Reads decided events, alerts or not, for a caller who decides what to do with each. */
    public List<EventRow> read(Selection.Named named, @Nullable Condition condition) {
        Found found = select(named, true, false);
        requireHolds(condition, found);
        return found.events();
    }

    private Done act(Found found, @Nullable Condition condition, Function<List<EventAt>, AlertAction> action) {
        requireHolds(condition, found);
        return done(found, write(found, action), null);
    }

    private Found select(Selection selection, boolean anyDecided, boolean reopening) {
        if (selection instanceof Selection.Read read) {
            return new Found(read.events(), null);
        }
        if (selection instanceof Selection.Matching matching) {
            ledger.requireFilled("not all alerts that match are known yet");
            return ledger.read(events -> events.find(
                    matching.filter().onlyAlerts(reopening ? null : AlertStatus.OPEN),
                    alert -> !reopening || AlertStatus.of(alert) != AlertStatus.OPEN,
                    Cursors.place(matching.after()),
                    Selection.MAX_ALERTS));
        }
        List<Selection.Name> names = ((Selection.Named) selection).names();
        List<Optional<EventRow>> alerts = ledger.read(events -> names.stream()
                .map(name -> events.findAlert(name.key(), name.time())
                        .or(() -> anyDecided ? events.find(name.key(), name.time()) : Optional.empty())
                        .filter(event -> !event.isImported()))
                .toList());
        int missing = alerts.indexOf(Optional.<EventRow>empty());
        if (missing >= 0) {
            String noun = anyDecided ? "decided event" : "alert";
            throw ledger.missing(
                    names.size() == 1
                            ? "there is no such " + noun
                            : "alerts[" + missing + "] is no " + noun + ", so none was changed");
        }
        return new Found(alerts.stream().flatMap(Optional::stream).distinct().toList(), null);
    }

    /** Only the log's order has the last word. Asking first keeps most void actions out of it. */
    private void requireHolds(@Nullable Condition condition, Found found) {
        if (condition != null) {
            ledger.read(events -> Conflicts.among(events.at(placesOf(found)), condition, events))
                    .ifPresent(conflict -> {
                        throw conflict;
                    });
        }
    }

    private Instant write(Found found, Function<List<EventAt>, AlertAction> actionOn) {
        if (found.events().isEmpty()) {
            return clock.instant();
        }
        AlertAction action =
                actionOn.apply(found.events().stream().map(EventRow::at).toList());
        return ledger.write(action).orElseThrow(() -> {
            requireHolds(action.condition(), found);
            return Conflicts.overtaken(requireNonNull(action.condition()));
        });
    }

    private static List<Place> placesOf(Found found) {
        return found.events().stream().map(EventRow::place).toList();
    }

    private static Done done(Found found, Instant time, @Nullable List<Block> blocks) {
        return new Done(time, found.events().size(), Cursors.of(found.resumeBelow()), blocks);
    }
}

package dev.weir.alert.review.alerts;

import static java.util.Objects.requireNonNullElse;

import dev.weir.alert.reference.lists.Block;
import dev.weir.alert.reference.lists.ListChanges;
import dev.weir.alert.reference.policy.PolicyHistory;
import dev.weir.alert.review.Cursors;
import dev.weir.alert.review.EventLedger;
import dev.weir.ledger.events.EventQueries.Found;
import dev.weir.ledger.events.EventRow;
import dev.weir.ledger.review.AlertAction;
import dev.weir.ledger.review.AlertStatus;
import dev.weir.ledger.review.EventAt;
import dev.weir.model.event.NormalForms;
import dev.weir.model.event.Placeholders;
import dev.weir.model.input.InvalidInputException;
import dev.weir.model.list.ListEntry;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** What analysts do to alerts. Each call returns once reads see it. */
@Singleton
public final class AlertDesk {
    private final EventLedger ledger;
    private final ListChanges lists;
    private final NormalForms forms;
    private final PolicyHistory policies;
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

    AlertDesk(EventLedger ledger, ListChanges lists, NormalForms forms, PolicyHistory policies, Clock clock) {
        this.ledger = ledger;
        this.lists = lists;
        this.forms = forms;
        this.policies = policies;
        this.clock = clock;
    }

    /** The block comes first: if the call fails half way, the alerts are still open and it can be made again. */
    public Done resolve(Selection selection, Resolution resolution, String actor) {
        Found found = select(selection);
        Resolution.Blocking blocking = resolution.block();
        List<Block> blocks = blocking == null ? null : block(found.events(), blocking, resolution.comment(), actor);
        return write(
                found,
                blocks,
                alerts -> new AlertAction.Resolved(alerts, resolution.status(), resolution.comment(), actor));
    }

    public Done assign(Selection selection, @Nullable String assignee, String actor) {
        return write(select(selection), null, alerts -> new AlertAction.Assigned(alerts, assignee, actor));
    }

    public Done comment(Selection selection, String comment, String actor) {
        return write(select(selection), null, alerts -> new AlertAction.Commented(alerts, comment, actor));
    }

    private Found select(Selection selection) {
        if (selection instanceof Selection.Matching matching) {
            ledger.requireFilled("not all alerts that match are known yet");
            return ledger.read(events -> events.find(
                    matching.filter().onlyAlerts(AlertStatus.OPEN),
                    Cursors.place(matching.after()),
                    Selection.MAX_ALERTS));
        }
        List<Selection.Name> names = ((Selection.Named) selection).names();
        List<Optional<EventRow>> alerts = ledger.read(events -> names.stream()
                .map(name -> events.findAlert(name.key(), name.time()))
                .toList());
        int missing = alerts.indexOf(Optional.<EventRow>empty());
        if (missing >= 0) {
            throw ledger.missing(
                    names.size() == 1
                            ? "there is no such alert"
                            : "alerts[" + missing + "] is no alert, so none was changed");
        }
        return new Found(alerts.stream().flatMap(Optional::stream).distinct().toList(), null);
    }

    private List<Block> block(
            List<EventRow> alerts, Resolution.Blocking blocking, @Nullable String comment, String actor) {
        if (blocking.until() != null && !blocking.until().isAfter(clock.instant())) {
            throw new InvalidInputException("block.until", "must be in the future");
        }
        if (!policies.liveLists().contains(blocking.list())) {
            throw new InvalidInputException(
                    "block.list", "must be a list of the live policy, or it would block nothing");
        }
        String reason = requireNonNullElse(comment, "Resolved as fraud");
        List<ListEntry> entries = alerts.stream()
                .flatMap(alert -> alert.fields().entrySet().stream())
                .filter(value -> blocking.fields().contains(value.getKey()))
                // An earlier release's alerts may hold placeholders, and card numbers of twelve digits.
                .filter(value -> !Placeholders.BUILT_IN.contains(value.getValue()))
                .map(value -> new ListEntry(
                        value.getKey(),
                        value.getKey().identity(forms.of(value.getKey(), value.getValue())),
                        null,
                        blocking.until(),
                        reason))
                .distinct()
                .sorted(Comparator.comparing(ListEntry::field).thenComparing(ListEntry::value))
                .toList();
        if (entries.isEmpty() && !alerts.isEmpty()) {
            throw new InvalidInputException("block.fields", "must name a field that one of the alerts has");
        }
        return lists.block(blocking.list(), entries, actor);
    }

    private Done write(Found found, @Nullable List<Block> blocks, Function<List<EventAt>, AlertAction> action) {
        List<EventAt> alerts = found.events().stream().map(EventRow::at).toList();
        Instant time = alerts.isEmpty() ? clock.instant() : ledger.write(action.apply(alerts));

        return new Done(time, alerts.size(), Cursors.of(found.resumeBelow()), blocks);
    }
}

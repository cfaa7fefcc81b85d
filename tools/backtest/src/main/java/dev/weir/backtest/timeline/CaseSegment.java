package dev.weir.backtest.timeline;

import static java.util.Objects.requireNonNull;

import dev.weir.backtest.policy.Trial;
import dev.weir.model.decision.Braked;
import dev.weir.model.decision.Decision;
import dev.weir.model.event.EventKey;
import dev.weir.model.event.Label;
import dev.weir.model.json.Times;
import dev.weir.model.list.ListEntry;
import dev.weir.model.log.Input;
import dev.weir.model.log.JobOutput.Facts;
import dev.weir.model.log.Logged;
import dev.weir.model.log.MerchantFacts;
import dev.weir.model.outcome.LabelChange;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One case's stretch of the log. Starting a job takes seconds, so all cases share one: each is moved to where the one
 * before has expired, takes back its profiles and list entries at its end, and has its facts moved back to its own time.
 */
final class CaseSegment {
    /** @param trips those of the case's brakes up to this revision */
    record Revision(Facts facts, Decision decision, List<Braked> trips) {}

    private final Trial.Decider decider;
    private final PolicyCase timeline;
    private final long startMillis;
    private final Duration shift;
    private final Map<EventKey, List<Revision>> revisions = new HashMap<>();
    private final Map<EventKey, Label> labels = new HashMap<>();

    CaseSegment(PolicyCase timeline, long startMillis, Trial.Decider decider) {
        this.decider = decider;
        this.timeline = timeline;
        this.startMillis = startMillis;
        this.shift = Duration.between(timeline.start(), Instant.ofEpochMilli(startMillis));
    }

    PolicyCase timeline() {
        return timeline;
    }

    long endMillis() {
        return startMillis + timeline.length().toMillis() + 1;
    }

    void appendTo(List<Logged> log) {
        Set<Input> cleanUp = new LinkedHashSet<>();
        for (PolicyCase.Sent sent : timeline.inputs()) {
            Input input = sent.input();
            if (input instanceof Input.ProfileWritten profile) {
                cleanUp.add(new Input.ProfileWritten(profile.userId(), Map.of(), profile.merchantId()));
            } else if (input instanceof Input.ListEntryWritten written) {
                cleanUp.add(new Input.ListEntryDeleted(written.key(), InputReader.ACTOR));
                input = moved(written);
            } else if (input instanceof Input.Labelled labelled) {
                input = moved(labelled);
            }
            log.add(new Logged(sent.time().plus(shift).toEpochMilli(), 0, log.size(), input));
        }
        cleanUp.forEach(input -> log.add(new Logged(endMillis(), 0, log.size(), input)));
    }

    /** Decides each revision as it comes, because a brake counts them all. */
    void accept(Facts moved) {
        Facts facts = movedBack(moved);
        revisions
                .computeIfAbsent(facts.event().key(), key -> new ArrayList<>())
                .add(new Revision(facts, decider.decide(facts), decider.trips()));
    }

    void labelled(EventKey event, Label label) {
        labels.put(event, label);
    }

    Label labelOf(EventKey event) {
        return labels.getOrDefault(event, Label.UNKNOWN);
    }

    Revision revisionFor(Expectation expectation) {
        List<Revision> all = requireNonNull(revisions.get(expectation.event()), "the job decided nothing for an event");
        return all.get(expectation.first() ? 0 : all.size() - 1);
    }

    private Input moved(Input.ListEntryWritten written) {
        ListEntry entry = written.entry();
        ListEntry later = new ListEntry(
                entry.field(),
                entry.value(),
                moved(entry.validFrom()),
                moved(entry.validUntil()),
                entry.reason(),
                entry.merchantId());
        return new Input.ListEntryWritten(written.list(), later, written.imported(), written.actor());
    }

    private Input moved(Input.Labelled labelled) {
        LabelChange change = labelled.change();
        return new Input.Labelled(
                labelled.event(),
                labelled.time().plus(shift),
                new LabelChange(
                        change.source(), change.label(), change.timeMillis() + shift.toMillis(), change.order()));
    }

    private @Nullable Instant moved(@Nullable Instant time) {
        return time == null ? null : time.plus(shift);
    }

    private Facts movedBack(Facts facts) {
        MerchantFacts own = facts.merchant();
        Facts back = facts.with(facts.timeMillis() - shift.toMillis(), movedBack(facts.features()));
        return own == null ? back : back.with(own.with(movedBack(own.features())));
    }

    private Map<String, Object> movedBack(Map<String, Object> features) {
        Map<String, Object> back = new HashMap<>(features);
        back.replaceAll((name, value) -> value instanceof List<?> events
                ? events.stream().map(this::rowMovedBack).toList()
                : value);
        return back;
    }

    private Map<Object, Object> rowMovedBack(Object pastEvent) {
        Map<Object, Object> fields = new HashMap<>((Map<?, ?>) pastEvent);
        fields.computeIfPresent(
                "time",
                (key, time) -> Times.format(Instant.parse(time.toString()).minus(shift)));
        return fields;
    }
}

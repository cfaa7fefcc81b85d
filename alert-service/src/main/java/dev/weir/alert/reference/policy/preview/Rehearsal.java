package dev.weir.alert.reference.policy.preview;

import com.google.common.collect.Sets;
import dev.weir.alert.request.Portion;
import dev.weir.model.decision.Decision;
import dev.weir.model.decision.Verdict;
import dev.weir.model.event.Event;
import dev.weir.policy.Policy;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Runs a draft and the live policy over the facts that decisions recorded. The verdicts of the time play no part, as an
 * earlier version may have given them.
 */
final class Rehearsal {
    private static final int MAX_EXAMPLES = 50;

    private final Policy live;
    private final Policy draft;
    private final boolean merchants;
    private final Map<String, Integer> notGathered = new TreeMap<>();
    private final Map<String, Integer> hits = new LinkedHashMap<>();
    private final Map<List<Verdict>, Integer> shifts = new LinkedHashMap<>();
    private final Portion<Preview.Example> examples = new Portion<>();
    private int judged;
    private int unjudged;
    private int knownPayments;
    private int unknownPayments;
    private int stoppedPayments;

    /** @param merchants whether the two are versions of a merchant's policy */
    Rehearsal(Policy live, Policy draft, boolean merchants) {
        this.live = live;
        this.draft = draft;
        this.merchants = merchants;
        draft.rules().forEach(rule -> hits.put(rule.id(), 0));
    }

    void add(PastEvent past) {
        Trial before = Trial.of(live, merchants, past);
        Trial after = Trial.of(draft, merchants, past);
        Set<String> lacking = Sets.union(before.lacking(), after.lacking());
        if (lacking.isEmpty()) {
            judged++;
            count(before.verdict(), after);
        } else {
            unjudged++;
            lacking.forEach(name -> notGathered.merge(name, 1, Integer::sum));
        }
        if (past.decision().type().equals(Event.TRANSACTION)) {
            countPayment(before, after);
        }
    }

    Preview result() {
        String notice = unjudged == 0
                ? null
                : ("%d of %d events were not judged: the draft or the live policy reads %s, which the policy of their"
                                + " time did not gather. 'weir replay --policy' computes new features from the log.")
                        .formatted(unjudged, judged + unjudged, String.join(", ", notGathered.keySet()));
        List<Preview.Shift> counted = shifts.entrySet().stream()
                .map(shift ->
                        new Preview.Shift(shift.getKey().get(0), shift.getKey().get(1), shift.getValue()))
                .sorted(Comparator.comparing(Preview.Shift::from).thenComparing(Preview.Shift::to))
                .toList();
        int changed = counted.stream().mapToInt(Preview.Shift::events).sum();
        Preview.Payments payments = new Preview.Payments(knownPayments, unknownPayments, stoppedPayments);
        return new Preview(judged, unjudged, notGathered, notice, changed, counted, hits, examples.items(), payments);
    }

    private void count(Verdict from, Trial after) {
        Decision would = after.decision();
        Stream.concat(would.reasons().stream(), would.shadow().stream())
                .forEach(reason -> hits.merge(reason.rule(), 1, Integer::sum));
        if (after.verdict() != from) {
            shifts.merge(List.of(from, after.verdict()), 1, Integer::sum);
            if (examples.items().size() < MAX_EXAMPLES) {
                examples.offer(new Preview.Example(
                        would.type(), would.id(), would.time(), from, after.verdict(), would.reasons()));
            }
        }
    }

    private void countPayment(Trial before, Trial after) {
        if (!before.certain() || !after.certain()) {
            unknownPayments++;
            return;
        }
        knownPayments++;
        if (after.verdict().compareTo(before.verdict()) > 0) {
            stoppedPayments++;
        }
    }
}

package dev.weir.ledger.events;

import dev.weir.model.decision.Verdict;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What an event's revisions come to.
 *
 * @param verdict the latest; null for an imported event
 * @param flagged whether any revision was review or block, which makes the event an alert
 * @param rules those that fired or failed in the latest revision, or in a flagged one
 * @param failedRules those among the rules and the shadow rules that only failed
 * @param jsonBytes the size of the latest revision
 */
public record Standing(
        int revision,
        @Nullable Verdict verdict,
        int score,
        boolean flagged,
        Set<String> rules,
        Set<String> shadowRules,
        Set<String> failedRules,
        int jsonBytes) {
    static Standing imported(int jsonBytes) {
        return new Standing(0, null, 0, false, Set.of(), Set.of(), Set.of(), jsonBytes);
    }

    static Standing of(NavigableMap<Integer, Digest> revisions) {
        Digest latest = revisions.lastEntry().getValue();
        List<Digest> flagged = revisions.values().stream()
                .filter(one -> one.verdict() != Verdict.ALLOW)
                .toList();
        Set<String> rules = new TreeSet<>(latest.rules());
        flagged.forEach(one -> rules.addAll(one.rules()));
        Set<String> failed = new TreeSet<>(latest.failedRules());
        flagged.forEach(
                one -> one.failedRules().stream().filter(one.rules()::contains).forEach(failed::add));
        failed.removeIf(rule -> latest.fired(rule)
                || flagged.stream().anyMatch(one -> one.rules().contains(rule) && one.fired(rule)));
        return new Standing(
                revisions.lastKey(),
                latest.verdict(),
                latest.score(),
                !flagged.isEmpty(),
                rules,
                new TreeSet<>(latest.shadowRules()),
                failed,
                latest.jsonBytes());
    }
}

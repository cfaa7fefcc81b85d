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
 * @param rules those that fired in the latest revision, or in a flagged one
 * @param jsonBytes the size of the latest revision
 */
public record Standing(
        int revision,
        @Nullable Verdict verdict,
        int score,
        boolean flagged,
        Set<String> rules,
        Set<String> shadowRules,
        int jsonBytes) {
    static Standing imported(int jsonBytes) {
        return new Standing(0, null, 0, false, Set.of(), Set.of(), jsonBytes);
    }

    static Standing of(NavigableMap<Integer, Digest> revisions) {
        Digest latest = revisions.lastEntry().getValue();
        List<Digest> flagged = revisions.values().stream()
                .filter(one -> one.verdict() != Verdict.ALLOW)
                .toList();
        Set<String> rules = new TreeSet<>(latest.rules());
        flagged.forEach(one -> rules.addAll(one.rules()));
        return new Standing(
                revisions.lastKey(),
                latest.verdict(),
                latest.score(),
                !flagged.isEmpty(),
                rules,
                new TreeSet<>(latest.shadowRules()),
                latest.jsonBytes());
    }
}

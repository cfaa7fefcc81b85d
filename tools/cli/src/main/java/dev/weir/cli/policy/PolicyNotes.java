package dev.weir.cli.policy;

import dev.weir.policy.Policy;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What is valid in a policy, but perhaps not meant. */
final class PolicyNotes {
    private PolicyNotes() {}

    static List<String> on(Policy policy) {
        Set<String> read =
                policy.rules().stream().flatMap(rule -> rule.reads().stream()).collect(Collectors.toSet());
        List<String> notes = new ArrayList<>();
        Stream.concat(
                        policy.lists().stream().map(name -> "lists." + name),
                        policy.features().keySet().stream().map(name -> "features." + name))
                .filter(path -> !read.contains(path))
                .forEach(path -> notes.add("no rule reads " + path));
        boolean scores = policy.rules().stream().anyMatch(rule -> rule.score() != null);
        if (scores
                && policy.thresholds().review() == null
                && policy.thresholds().block() == null) {
            notes.add("there are no thresholds, so scores change no verdict");
        }
        return notes;
    }
}

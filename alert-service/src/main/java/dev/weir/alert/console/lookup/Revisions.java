package dev.weir.alert.console.lookup;

import dev.weir.model.decision.Decision;
import dev.weir.model.decision.Verdict;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A decision's revisions, oldest first. The oldest may be left out. */
public record Revisions(List<Decision> all) {
    public List<Step> timeline() {
        return Step.timeline(all);
    }

    public boolean complete() {
        return all.get(0).revision() == 1;
    }

    /** The earlier revisions that flagged the event by a rule which no longer fires. They are why it has an alert. */
    public List<Decision> overtaken() {
        Set<String> told = new HashSet<>(rulesOf(all.get(all.size() - 1)));
        List<Decision> overtaken = new ArrayList<>();
        for (Decision revision : all) {
            if (revision.verdict() != Verdict.ALLOW && told.addAll(rulesOf(revision))) {
                overtaken.add(revision);
            }
        }
        return overtaken;
    }

    private static List<String> rulesOf(Decision revision) {
        return revision.reasons().stream().map(Decision.Reason::ruleName).toList();
    }
}

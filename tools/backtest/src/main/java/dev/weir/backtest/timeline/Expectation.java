package dev.weir.backtest.timeline;

import com.google.common.collect.Maps;
import dev.weir.backtest.policy.Trial;
import dev.weir.model.decision.Braked;
import dev.weir.model.decision.Decision;
import dev.weir.model.decision.Decision.Reason;
import dev.weir.model.decision.Decision.Skipped;
import dev.weir.model.decision.ModelScore;
import dev.weir.model.decision.RuleName;
import dev.weir.model.decision.Verdict;
import dev.weir.model.event.EventKey;
import dev.weir.model.event.Label;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one event's decision must show. A null part is not checked. The verdict and the actions are the whole
 * decision's, and the rest is about the policy under test.
 *
 * @param first whether it is about revision 1, and not the last
 * @param braked the rules whose brakes have tripped, at this event or before
 * @param label the event's, at the end of the case
 */
record Expectation(
        int line,
        EventKey event,
        boolean first,
        @Nullable Verdict verdict,
        @Nullable Integer score,
        @Nullable Set<String> rules,
        @Nullable Set<String> shadow,
        @Nullable Set<String> skipped,
        @Nullable Set<String> braked,
        @Nullable Set<String> actions,
        @Nullable Boolean linked,
        @Nullable Label label,
        Map<String, ExpectedValue> features,
        Map<String, ExpectedValue> models) {

    /** Empty if the decision is as expected. */
    List<String> differences(CaseSegment.Revision revision, Label actualLabel, Trial trial) {
        Decision actual = revision.decision();
        String owner = trial.merchantId();
        List<String> differences = new ArrayList<>();
        compare("verdict", verdict, actual.verdict(), differences);
        compare("score", score, trial.scoreIn(actual), differences);
        compare("rules", rules, idsOf(owner, actual.reasons().stream().map(Reason::ruleName)), differences);
        compare("shadow", shadow, idsOf(owner, actual.shadow().stream().map(Reason::ruleName)), differences);
        compare("skipped", skipped, idsOf(owner, actual.skipped().stream().map(Skipped::ruleName)), differences);
        compare("braked", braked, idsOf(owner, revision.trips().stream().map(Braked::ruleName)), differences);
        compare("actions", actions, new TreeSet<>(actual.actions()), differences);
        compare("linked", linked, Objects.requireNonNullElse(actual.linked(), "no outcome"), differences);
        compare("label", label == null ? null : label.jsonName(), actualLabel.jsonName(), differences);
        compareEach("features.", features, trial.featuresIn(actual), differences);
        compareEach("models.", models, Maps.transformValues(actual.models(), ModelScore::score), differences);
        // Else a broken rule would pass for one that asks for a review.
        actual.reasons().stream()
                .filter(reason -> reason.error() != null)
                .filter(reason ->
                        rules == null || !rules.contains(reason.rule()) || !Objects.equals(reason.merchantId(), owner))
                .forEach(reason -> differences.add("rule " + reason.ruleName() + " failed: " + reason.error()));
        return differences;
    }

    private static void compare(String what, @Nullable Object expected, Object actual, List<String> differences) {
        if (expected != null && !expected.equals(actual)) {
            differences.add("%s: expected %s, actual %s".formatted(what, expected, actual));
        }
    }

    /** The ids of those rules that are this merchant's, or with null, the installation's. */
    static Set<String> idsOf(@Nullable String merchantId, Stream<String> ruleNames) {
        return ruleNames
                .map(RuleName::parse)
                .filter(name -> Objects.equals(name.merchantId(), merchantId))
                .map(RuleName::id)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static void compareEach(
            String prefix, Map<String, ExpectedValue> expected, Map<String, ?> actual, List<String> differences) {
        expected.forEach((name, value) -> {
            String difference = value.difference(actual.get(name));
            if (difference != null) {
                differences.add(prefix + name + ": " + difference);
            }
        });
    }
}

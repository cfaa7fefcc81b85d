package dev.weir.policy;

import dev.weir.model.decision.Decision.Reason;
import dev.weir.model.decision.Decision.Skipped;
import dev.weir.model.decision.Verdict;
import dev.weir.policy.expression.ConditionResult;
import dev.weir.policy.expression.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the rules make of one revision's facts. */
record RuleResults(Verdict verdict, int score, List<Reason> reasons, List<Reason> shadow, List<Skipped> skipped) {
    static final RuleResults NOTHING = new RuleResults(Verdict.ALLOW, 0, List.of(), List.of(), List.of());

    /** @param merchantId whose rules they are; null for the installation's */
    static RuleResults of(List<Rule> rules, Thresholds thresholds, Scope scope, @Nullable String merchantId) {
        Verdict verdict = Verdict.ALLOW;
        int score = 0;
        List<Reason> reasons = new ArrayList<>();
        List<Reason> shadow = new ArrayList<>();
        List<Skipped> skipped = new ArrayList<>();
        for (Rule rule : rules) {
            ConditionResult answer =
                    rule.appliesTo(scope.event().type()) ? rule.when().answer(scope) : ConditionResult.FALSE;
            if (answer instanceof ConditionResult.Missing missing) {
                skipped.add(new Skipped(rule.id(), missing.path(), merchantId));
            } else if (!answer.equals(ConditionResult.FALSE)) {
                Reason reason = reason(rule, answer, scope, merchantId);
                if (!rule.isLiveFor(scope.event())) {
                    shadow.add(reason);
                    continue;
                }
                reasons.add(reason);
                score += Objects.requireNonNullElse(reason.score(), 0);
                verdict = verdict.atLeast(Objects.requireNonNullElse(reason.then(), Verdict.ALLOW));
                if (reason.then() == Verdict.ALLOW) {
                    break;
                }
            }
        }
        return new RuleResults(verdict.atLeast(thresholds.verdictAt(score)), score, reasons, shadow, skipped);
    }

    /** A block stands, with the score and the reasons that led to it. */
    RuleResults after(RuleResults earlier) {
        if (earlier.verdict != Verdict.BLOCK || verdict == Verdict.BLOCK) {
            return this;
        }
        Set<String> kept = earlier.reasons.stream().map(Reason::rule).collect(Collectors.toSet());
        List<Skipped> others =
                skipped.stream().filter(rule -> !kept.contains(rule.rule())).toList();
        return new RuleResults(Verdict.BLOCK, earlier.score, earlier.reasons, shadow, others);
    }

    private static Reason reason(Rule rule, ConditionResult answer, Scope scope, @Nullable String merchantId) {
        Map<String, Object> values = rule.when().values(scope);
        return answer instanceof ConditionResult.Failed failed
                ? new Reason(
                        rule.id(),
                        rule.description(),
                        Verdict.REVIEW,
                        null,
                        values,
                        failed.why(),
                        List.of(),
                        merchantId)
                : new Reason(
                        rule.id(),
                        rule.description(),
                        rule.then(),
                        rule.score(),
                        values,
                        null,
                        rule.actions(),
                        merchantId);
    }
}

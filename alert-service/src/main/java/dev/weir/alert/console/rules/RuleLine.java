package dev.weir.alert.console.rules;

import dev.weir.alert.console.web.Formats;
import dev.weir.ledger.events.RulePerformance;
import dev.weir.model.decision.Braked;
import dev.weir.model.decision.RuleName;
import dev.weir.policy.Rule;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One rule on the page of rules.
 *
 * @param rule null if the live policy no longer has it, or the user may not read that policy
 * @param gone whether the live policy is known not to have it
 * @param trip the last time that its brake tripped, if it did
 */
public record RuleLine(
        RuleName name,
        @Nullable Rule rule,
        boolean gone,
        @Nullable Braked trip,
        RulePerformance score,
        Period period) {
    private static final RulePerformance NO_HITS = new RulePerformance(0, 0, 0, 0, null, null, Map.of(), 0, 0);

    /** A live policy that the user may read, with its trips, the newest first. */
    record Source(@Nullable String merchantId, List<Rule> rules, List<Braked> trips) {}

    /** The hits with one label, and their payments' sum in each currency. */
    public record Labelled(String label, long hits, String money) {}

    /** The policies' rules in their order, and then the others that fired or failed in the period. */
    static List<RuleLine> of(List<Source> policies, Map<String, RulePerformance> scores, Period period) {
        Map<String, RuleLine> lines = new LinkedHashMap<>();
        for (Source policy : policies) {
            for (Rule rule : policy.rules()) {
                RuleName name = new RuleName(policy.merchantId(), rule.id());
                Braked trip = policy.trips().stream()
                        .filter(one -> one.rule().equals(rule.id()))
                        .findFirst()
                        .orElse(null);
                lines.put(
                        name.toString(),
                        new RuleLine(name, rule, false, trip, scores.getOrDefault(name.toString(), NO_HITS), period));
            }
        }
        scores.forEach((text, score) -> {
            RuleName name = RuleName.parse(text);
            boolean gone = policies.stream().anyMatch(policy -> Objects.equals(policy.merchantId(), name.merchantId()));
            lines.putIfAbsent(text, new RuleLine(name, null, gone, null, score, period));
        });
        return List.copyOf(lines.values());
    }

    /** The decisions in which it fired or failed: the live ones, unless it has had none but in shadow. */
    public String href() {
        boolean onlyInShadow = score.liveHits() == 0 && (score.shadowHits() > 0 || (rule != null && rule.shadow()));
        return period.decisions(name, onlyInShadow);
    }

    public String shadowHref() {
        return period.decisions(name, true);
    }

    public String precision() {
        return Shares.precision(score);
    }

    public String recall() {
        return Shares.percent(score.recall());
    }

    public List<Labelled> labelled() {
        return List.of(
                new Labelled("fraud", score.fraud(), money(RulePerformance.Amounts::fraud)),
                new Labelled("legitimate", score.legitimate(), money(RulePerformance.Amounts::legitimate)),
                new Labelled("unlabelled", score.unlabelled(), money(RulePerformance.Amounts::unlabelled)));
    }

    private String money(Function<RulePerformance.Amounts, BigDecimal> part) {
        return score.money().entrySet().stream()
                .filter(sum -> part.apply(sum.getValue()).signum() != 0)
                .map(sum -> Formats.money(part.apply(sum.getValue()), sum.getKey()))
                .collect(Collectors.joining("\n"));
    }
}

package dev.weir.alert.console.overview;

import dev.weir.alert.console.rules.Period;
import dev.weir.alert.console.rules.Shares;
import dev.weir.ledger.events.RulePerformance;
import dev.weir.model.decision.RuleName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * A rule's live hits, or those in shadow, on the overview.
 *
 * @param width as a percentage of the longest bar's
 * @param href the decisions that it counts
 */
public record RuleBar(RuleName rule, boolean shadow, long hits, long width, String precision, String href) {
    /** The longest first. */
    static List<RuleBar> of(Map<String, RulePerformance> scores, Period period) {
        long most = scores.values().stream()
                .mapToLong(score -> Math.max(score.liveHits(), score.shadowHits()))
                .max()
                .orElse(0);
        List<RuleBar> bars = new ArrayList<>();
        scores.forEach((name, score) -> {
            for (boolean shadow : List.of(false, true)) {
                long hits = shadow ? score.shadowHits() : score.liveHits();
                RuleName rule = RuleName.parse(name);
                if (hits > 0) {
                    bars.add(new RuleBar(
                            rule,
                            shadow,
                            hits,
                            Math.max(1, hits * 100 / most),
                            Shares.precision(score),
                            period.decisions(rule, shadow)));
                }
            }
        });
        bars.sort(Comparator.comparingLong(RuleBar::hits).reversed());
        return bars;
    }
}

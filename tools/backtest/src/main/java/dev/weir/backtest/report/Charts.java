package dev.weir.backtest.report;

import dev.weir.backtest.policy.Trial;
import dev.weir.backtest.score.LabelCounts;
import dev.weir.model.decision.Decision;
import dev.weir.model.event.Label;

/** Gathers what the report draws, in memory that does not grow with the number of decisions. */
public final class Charts {
    private final Trial trial;
    private final VerdictsOverTime verdicts;
    private final Scores scores = new Scores();
    private final RuleOverlap overlap = new RuleOverlap();

    public Charts(Trial trial, long firstMillis, long lastMillis) {
        this.trial = trial;
        this.verdicts = new VerdictsOverTime(firstMillis, lastMillis);
    }

    public void add(Decision decision, Label label) {
        verdicts.add(decision);
        if (!LabelCounts.countsApart(decision.event(), label)) {
            scores.add(trial.scoreIn(decision), label);
        }
        overlap.add(decision);
    }

    Markup draw() {
        return Markup.of("<section><h2>Verdicts over time</h2>{}</section>\n", verdicts.draw())
                .add("<div class=\"pair\"><section><h2>Score by label</h2>{}</section>\n", scores.drawByLabel())
                .add(
                        "<section><h2>Precision and recall by threshold</h2>{}</section></div>\n",
                        scores.drawByThreshold(trial.policy().thresholds()))
                .add("<section><h2>Rule overlap</h2>{}</section>\n", overlap.draw());
    }
}

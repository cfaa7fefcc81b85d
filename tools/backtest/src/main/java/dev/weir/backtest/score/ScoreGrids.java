package dev.weir.backtest.score;

import static dev.weir.backtest.score.NumberFormats.count;
import static dev.weir.backtest.score.NumberFormats.percent;
import static dev.weir.backtest.score.NumberFormats.range;

import dev.weir.backtest.score.Scorecard.RuleScore;
import dev.weir.model.decision.Verdict;
import dev.weir.model.json.Times;
import dev.weir.policy.Rule;
import java.util.List;

/** Scores as tables. */
public final class ScoreGrids {
    private static final String FLAGGED = "review or block";
    private static final String OUTCOMES = "Outcomes";
    private static final String LIVE = "Live";

    private ScoreGrids() {}

    public static String labels(LabelCounts all) {
        return "%s fraud, %s legitimate, %s unlabelled%s"
                .formatted(
                        count(all.fraud()),
                        count(all.legitimate()),
                        count(all.unlabelled()),
                        all.outcomes() == 0 ? "" : ", " + count(all.outcomes(), "outcome"));
    }

    public static Grid verdicts(String title, Scorecard card) {
        Grid grid = Grid.of(
                title, 1, "Verdict", "Events", "Fraud", "Legitimate", "Unlabelled", OUTCOMES, "Precision", "Recall");
        for (Verdict verdict : Verdict.values()) {
            addVerdict(grid, verdict.jsonName(), card.with(verdict), card, verdict != Verdict.ALLOW);
        }
        addVerdict(grid, FLAGGED, card.flagged(), card, true);
        return grid.withoutEmpty(OUTCOMES);
    }

    public static Grid rules(Scorecard card) {
        Grid grid = Grid.of(
                "Rules",
                1,
                "Rule",
                "Hits",
                LIVE,
                "Fraud",
                "Legitimate",
                "Unlabelled",
                OUTCOMES,
                "Precision",
                "Recall",
                "Skipped",
                "Errors");
        for (RuleScore score : card.rules()) {
            boolean suspects = !trusts(score.rule);
            LabelCounts hits = score.hits;
            grid.add(
                    name(score.rule),
                    hits.total(),
                    score.liveHits,
                    hits.fraud(),
                    hits.legitimate(),
                    hits.unlabelled(),
                    hits.outcomes(),
                    range(suspects ? hits.precisionRange() : null),
                    percent(suspects ? card.recall(score) : null),
                    score.skipped,
                    score.errors);
        }
        boolean partlyLive =
                card.rules().stream().anyMatch(score -> !score.rule.shadow() && score.liveHits < score.hits.total());
        return (partlyLive ? grid : grid.without(LIVE)).withoutEmpty(OUTCOMES);
    }

    public static Grid actions(Scorecard card) {
        Grid grid = Grid.of(
                "Actions", 1, "Action", "Events", "Fraud", "Legitimate", "Unlabelled", OUTCOMES, "Precision", "Recall");
        card.actions().forEach((action, counts) -> addVerdict(grid, action, counts, card, true));
        return grid.withoutEmpty(OUTCOMES);
    }

    public static Grid models(Scorecard card) {
        Grid grid = Grid.of(
                "Models, on the labelled payments", 1, "Model", "Fraud", "Legitimate", "AUC", "Average precision");
        card.models()
                .forEach((name, ranking) -> grid.add(
                        name,
                        ranking.frauds(),
                        ranking.legitimate(),
                        NumberFormats.fraction(ranking.auc()),
                        NumberFormats.fraction(ranking.averagePrecision())));
        return grid;
    }

    public static Grid money(Scorecard card) {
        Grid grid = Grid.of("Money", 2, "Stopped by", "Currency", "Fraud stopped", "Wrongly stopped", "Unlabelled");
        addMoney(grid, "policy: " + FLAGGED, card.flagged());
        addMoney(grid, "policy: block", card.with(Verdict.BLOCK));
        for (RuleScore score : card.rules()) {
            if (stops(score.rule)) {
                addMoney(grid, name(score.rule), score.hits);
            }
        }
        return grid;
    }

    public static List<Grid> changes(Changes changes) {
        Grid moves =
                Grid.of("Verdicts that change", 1, "Change", "Events", "Fraud", "Legitimate", "Unlabelled", OUTCOMES);
        Grid money = Grid.of("Money in those events", 2, "Change", "Currency", "Fraud", "Legitimate", "Unlabelled");
        changes.moves().forEach((move, counts) -> {
            String name = move.from() + " to " + move.to();
            moves.add(
                    name, counts.total(), counts.fraud(), counts.legitimate(), counts.unlabelled(), counts.outcomes());
            addMoney(money, name, counts);
        });
        Grid examples = Grid.of("Examples", 6, "Event", "Time", "Change", "Label", "Rules before", "Rules after");
        for (Changes.Example example : changes.examples()) {
            examples.add(
                    example.type() + " " + example.id(),
                    Times.format(example.time()),
                    example.from() + " to " + example.to(),
                    example.label(),
                    names(example.rulesBefore()),
                    names(example.rulesAfter()));
        }
        return List.of(moves.withoutEmpty(OUTCOMES), money, examples);
    }

    private static void addVerdict(Grid grid, String name, LabelCounts counts, Scorecard card, boolean stops) {
        String precision = range(stops ? counts.precisionRange() : null);
        String recall = percent(stops ? card.recall(counts) : null);
        grid.add(
                name,
                counts.total(),
                counts.fraud(),
                counts.legitimate(),
                counts.unlabelled(),
                counts.outcomes(),
                precision,
                recall);
    }

    private static void addMoney(Grid grid, String name, LabelCounts counts) {
        counts.money()
                .forEach((currency, money) -> grid.add(
                        name,
                        currency,
                        NumberFormats.money(money.fraud()),
                        NumberFormats.money(money.legitimate()),
                        NumberFormats.money(money.unlabelled())));
    }

    /** A rule that allows, or lowers the score, catches no fraud. */
    private static boolean trusts(Rule rule) {
        return rule.then() == null ? rule.score() != null && rule.score() < 0 : rule.then() == Verdict.ALLOW;
    }

    /** A rule that has only actions stops no money. */
    private static boolean stops(Rule rule) {
        return !trusts(rule) && (rule.then() != null || rule.score() != null);
    }

    private static String name(Rule rule) {
        return rule.id()
                + (rule.shadow() ? " (shadow)" : "")
                + (rule.rollout() == null ? "" : " (" + rule.rollout() + ")")
                + (trusts(rule) ? " (trusts)" : "");
    }

    private static String names(List<String> rules) {
        return rules.isEmpty() ? NumberFormats.NONE : String.join(", ", rules);
    }
}

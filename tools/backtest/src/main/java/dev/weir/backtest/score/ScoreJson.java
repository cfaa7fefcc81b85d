package dev.weir.backtest.score;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.backtest.score.Scorecard.RuleScore;
import dev.weir.model.decision.Verdict;
import dev.weir.model.json.Json;
import org.jspecify.annotations.Nullable;

/** Scores as --json prints them. A figure with nothing to divide by is null. */
public final class ScoreJson {
    private ScoreJson() {}

    public static void put(ObjectNode json, Scorecard card) {
        putLabels(json.putObject("labels"), card.all());
        json.put("outcomes", card.all().outcomes());
        ObjectNode verdicts = json.putObject("verdicts");
        for (Verdict verdict : Verdict.values()) {
            verdicts.put(verdict.jsonName(), card.with(verdict).total());
        }
        LabelCounts blocked = card.with(Verdict.BLOCK);
        putHits(json.putObject("flagged"), card.flagged(), card.recall(card.flagged()));
        putHits(json.putObject("blocked"), blocked, card.recall(blocked));
        ObjectNode rules = json.putObject("rules");
        for (RuleScore score : card.rules()) {
            ObjectNode rule = rules.putObject(score.rule.id());
            putHits(rule, score.hits, card.recall(score));
            rule.put("skipped", score.skipped).put("errors", score.errors).put("shadow", score.rule.shadow());
            rule.put("liveHits", score.liveHits);
        }
        ObjectNode actions = json.putObject("actions");
        card.actions().forEach((action, hits) -> putHits(actions.putObject(action), hits, card.recall(hits)));
        ObjectNode models = json.putObject("models");
        card.models()
                .forEach((name, ranking) -> models.putObject(name)
                        .put("fraud", ranking.frauds())
                        .put("legitimate", ranking.legitimate())
                        .put("auc", ranking.auc())
                        .put("averagePrecision", ranking.averagePrecision()));
    }

    public static void put(ObjectNode json, Changes changes) {
        json.put("changed", changes.total());
        ArrayNode moves = json.putArray("changes");
        changes.moves().forEach((move, counts) -> {
            ObjectNode item = moves.addObject()
                    .put("from", move.from().jsonName())
                    .put("to", move.to().jsonName())
                    .put("events", counts.total());
            putLabels(item, counts);
            item.putPOJO("money", counts.money());
        });
        json.putPOJO("examples", changes.examples());
    }

    public static ObjectNode object() {
        return Json.MAPPER.createObjectNode();
    }

    private static void putLabels(ObjectNode json, LabelCounts counts) {
        json.put("fraud", counts.fraud()).put("legitimate", counts.legitimate()).put("unlabelled", counts.unlabelled());
    }

    private static void putHits(ObjectNode json, LabelCounts hits, @Nullable Double recall) {
        json.put("hits", hits.total())
                .put("truePositives", hits.fraud())
                .put("falsePositives", hits.legitimate())
                .put("unlabelled", hits.unlabelled())
                .put("outcomes", hits.outcomes())
                .put("precision", hits.precision())
                .putPOJO("precisionRange", hits.precisionRange())
                .put("recall", recall)
                .putPOJO("money", hits.money());
    }
}

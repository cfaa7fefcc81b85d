package dev.weir.backtest.run;

import static dev.weir.backtest.score.NumberFormats.count;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.backtest.rows.Repeats;
import dev.weir.backtest.score.BrakeReport;
import dev.weir.backtest.score.Changes;
import dev.weir.backtest.score.Grid;
import dev.weir.backtest.score.ScoreGrids;
import dev.weir.backtest.score.ScoreJson;
import dev.weir.backtest.score.Scorecard;
import dev.weir.model.decision.Decision;
import dev.weir.model.event.Label;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a backtest found. */
final class Results {
    private final ComparedPolicies policies;
    private final Repeats repeats;
    private final long rejected;
    private final Scorecard card;
    private final @Nullable Scorecard otherCard;
    private final Changes changes = new Changes();

    Results(ComparedPolicies policies, Repeats repeats, long rejected) {
        this.policies = policies;
        this.repeats = repeats;
        this.rejected = rejected;
        this.card = new Scorecard(
                policies.trial().policy().rules(), policies.trial().merchantId());
        this.otherCard = policies.other() == null
                ? null
                : new Scorecard(policies.other().rules(), policies.trial().merchantId());
    }

    /** Takes every event. Those of other merchants are not scored. */
    void add(LabelledDecision each) {
        Decision other = policies.decideOther(each.facts());
        if (!policies.trial().covers(each.decision().event())) {
            return;
        }
        Label label = each.ifEnforced().label();
        card.add(each.decision(), label, each.label());
        if (other != null && otherCard != null) {
            otherCard.add(other, label, each.label());
            changes.add(each.decision(), other, label);
        }
    }

    Scorecard card() {
        return card;
    }

    String headline() {
        String merchantId = policies.trial().merchantId();
        String events = "%s%s: %s.%s"
                .formatted(
                        count(card.all().total(), "event"),
                        merchantId == null ? "" : " of " + merchantId,
                        ScoreGrids.labels(card.all()),
                        BrakeReport.headline(policies.trips()));
        long left = rejected + repeats.retries() + repeats.conflicts();
        return left == 0
                ? events
                : "%s Not counted: %s, %s."
                        .formatted(events, count(rejected, "bad row"), count(left - rejected, "repeated id"));
    }

    List<Grid> grids() {
        List<Grid> grids = new ArrayList<>(List.of(
                ScoreGrids.verdicts("Policy", card),
                ScoreGrids.rules(card),
                BrakeReport.grid("Brakes", card, policies.trips()),
                ScoreGrids.actions(card),
                ScoreGrids.models(card),
                ScoreGrids.money(card)));
        if (otherCard != null) {
            grids.add(ScoreGrids.verdicts(
                    "The compared policy, which changes " + count(changes.total(), "verdict"), otherCard));
            grids.add(BrakeReport.grid("The compared policy's brakes", otherCard, policies.otherTrips()));
            grids.addAll(ScoreGrids.changes(changes));
        }
        return grids;
    }

    ObjectNode json(List<String> warnings) {
        ObjectNode json = ScoreJson.object()
                .put("events", card.all().total())
                .put("rejected", rejected)
                .put("retries", repeats.retries())
                .put("conflicts", repeats.conflicts());
        ScoreJson.put(json, card);
        json.putPOJO("brakes", policies.trips());
        if (otherCard != null) {
            ObjectNode compare = json.putObject("compare");
            ScoreJson.put(compare, changes);
            ScoreJson.put(compare, otherCard);
            compare.putPOJO("brakes", policies.otherTrips());
        }
        return json.putPOJO("warnings", warnings);
    }
}

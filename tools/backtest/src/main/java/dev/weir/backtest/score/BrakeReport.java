package dev.weir.backtest.score;

import static java.util.stream.Collectors.joining;

import dev.weir.model.decision.Braked;
import dev.weir.model.decision.RuleName;
import dev.weir.model.json.Times;
import dev.weir.policy.Brake;
import dev.weir.policy.text.Durations;
import java.util.List;

/** Says when brakes would have tripped. */
public final class BrakeReport {
    private BrakeReport() {}

    /** To follow another sentence. Empty if none tripped. */
    public static String headline(List<Braked> trips) {
        return trips.stream()
                .map(trip -> " The brake of %s would have tripped at %s, and the rule is in shadow from then on."
                        .formatted(trip.ruleName(), Times.format(trip.time())))
                .collect(joining());
    }

    /** Those that tripped, and then the scored rules' that held. */
    public static Grid grid(String title, Scorecard card, List<Braked> trips) {
        Grid grid = Grid.of(title, 4, "Rule", "Tripped at", "Above", "Within", "Fired", "Of events");
        for (Braked trip : trips) {
            grid.add(
                    trip.ruleName(), Times.format(trip.time()), trip.above(), trip.within(), (long) trip.fired(), (long)
                            trip.events());
        }
        for (Scorecard.RuleScore score : card.rules()) {
            Brake brake = score.rule.brake();
            String name = new RuleName(card.merchantId(), score.rule.id()).toString();
            if (brake != null
                    && !score.rule.shadow()
                    && trips.stream().noneMatch(trip -> trip.ruleName().equals(name))) {
                grid.add(
                        name,
                        "never",
                        brake.above(),
                        Durations.format(brake.within()),
                        NumberFormats.NONE,
                        NumberFormats.NONE);
            }
        }
        return grid;
    }
}

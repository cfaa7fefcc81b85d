package dev.weir.alert.console.overview;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.alert.Samples;
import dev.weir.alert.review.statistics.Figures;
import dev.weir.alert.review.statistics.Statistics;
import dev.weir.ledger.events.RulePerformance;
import dev.weir.model.outcome.Precision;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DashboardTest {
    private static final Figures QUIET =
            new Figures(Samples.TIME, 0, Map.of(), null, null, Map.of(), null, 0, null, Map.of(), Map.of(), Map.of());
    private static final Figures BUSY = new Figures(
            Samples.TIME.plusSeconds(60),
            8,
            Map.of("allow", 5L, "review", 2L, "block", 1L),
            6L,
            20L,
            Map.of("matched", 3L, "missing", 1L),
            0.75,
            0,
            0.75,
            Map.of("spike", 2L),
            Map.of("trial", 4L),
            Map.of());

    private final Dashboard board = Dashboard.of(
            new Statistics.Series(List.of(QUIET, BUSY), BUSY, null),
            Map.of(
                    "trial",
                    new RulePerformance(4, 1, 1, 2, new Precision(0.25, 0.75), null, Map.of(), 0, 0),
                    "spike",
                    new RulePerformance(2, 1, 1, 0, new Precision(0.5, 0.5), null, Map.of(), 0, 0)));

    @Test
    void shadowRulesStandAmongTheOthersAndUnlabelledHitsMakeARange() {
        assertThat(board.rules())
                .containsExactly(
                        new Dashboard.RuleHits("trial", true, 4, 100, "25.0% to 75.0%"),
                        new Dashboard.RuleHits("spike", false, 2, 50, "50.0%"));
    }

    @Test
    void aQuietMinuteIsAGapAndNotAZero() {
        assertThat(board.charts().get(1).json()).contains("[null,12.5]", "[null,25.0]", "[null,62.5]");
        assertThat(board.charts().get(3).json()).contains("[null,75.0]");
        assertThat(board.tiles()).extracting(Dashboard.Tile::value).containsExactly("8", "2", "1", "6 ms", "75.0%");
    }
}

package dev.weir.alert.console.overview;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.alert.Samples;
import dev.weir.alert.console.rules.Period;
import dev.weir.alert.review.statistics.Figures;
import dev.weir.alert.review.statistics.Statistics;
import dev.weir.ledger.events.RulePerformance;
import dev.weir.model.outcome.Precision;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DashboardTest {
    private static final Figures QUIET =
            new Figures(Samples.TIME, 0, Map.of(), null, null, Map.of(), null, 0, null, Map.of(), Map.of(), Map.of());
    private static final Figures BUSY = new Figures(
            Samples.TIME.plusSeconds(120),
            8,
            Map.of("allow", 5L, "review", 2L, "block", 1L),
            6L,
            20L,
            Map.of("matched", 3L, "missing", 1L),
            0.75,
            4,
            0.375,
            Map.of(),
            Map.of(),
            Map.of());

    @Test
    void aQuietStepIsAGapAndPaymentsWithoutADeviceLowerTheMatchRate() {
        Dashboard board = board(new Steps(2, 1), OptionalLong.of(0));

        assertThat(board.charts().get(1).json()).contains("[null,12.5]", "[null,25.0]", "[null,62.5]");
        assertThat(board.charts().get(3).json()).contains("[null,37.5]");
        assertThat(board.tiles()).extracting(Dashboard.Tile::value).containsExactly("8", "2", "1", "6 ms", "37.5%");
    }

    @Test
    void volumeIsByTheMinuteHoweverLongItsStep() {
        assertThat(board(new Steps(7, 5), OptionalLong.of(0)).charts().get(0).json())
                .contains("[0.0,4.0]");
        assertThat(IntStream.rangeClosed(1, Statistics.MAX_MINUTES).mapToObj(Steps::over))
                .allMatch(steps -> steps.minutes() <= 60 * steps.stepMinutes());
    }

    @Test
    void aStalledJobIsNoQuietDay() {
        assertThat(Stream.of(
                        OptionalLong.of(900), OptionalLong.of(6_000), OptionalLong.of(600_000), OptionalLong.empty()))
                .extracting(lag -> board(new Steps(2, 1), lag).stall())
                .containsExactly(
                        null,
                        "Decisions are 6 seconds behind",
                        "Decisions are 10 minutes behind",
                        "The job has not reported that it is deciding");
    }

    @Test
    void aRuleInItsRolloutHasABarForItsLiveHitsAndOneForItsShadow() {
        Map<String, RulePerformance> scores = Map.of(
                "books/trial", new RulePerformance(4, 1, 1, 2, new Precision(0.25, 0.75), null, Map.of(), 3, 0),
                "spike", new RulePerformance(2, 1, 1, 0, new Precision(0.5, 0.5), null, Map.of(), 0, 0),
                "broken", new RulePerformance(0, 0, 0, 0, null, null, Map.of(), 0, 9));

        assertThat(RuleBar.of(scores, new Period(Instant.EPOCH, null)))
                .extracting(bar -> bar.width() + " " + bar.precision() + " " + bar.href())
                .containsExactly(
                        "100 25.0% to 75.0% /console/decisions?shadow=books%2Ftrial&from=1970-01-01T00%3A00%3A00Z",
                        "66 50.0% /console/decisions?rule=spike&from=1970-01-01T00%3A00%3A00Z",
                        "33 25.0% to 75.0% /console/decisions?rule=books%2Ftrial&from=1970-01-01T00%3A00%3A00Z");
    }

    private static Dashboard board(Steps steps, OptionalLong lagMillis) {
        return Dashboard.of(Samples.TIME, new Statistics.Series(List.of(QUIET, BUSY), BUSY, null), steps, lagMillis);
    }
}

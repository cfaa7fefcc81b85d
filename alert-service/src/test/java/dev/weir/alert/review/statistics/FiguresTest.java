package dev.weir.alert.review.statistics;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import dev.weir.alert.Samples;
import dev.weir.ledger.events.Tally;
import java.math.BigDecimal;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FiguresTest {
    @Test
    void percentilesAndTheMatchRateComeFromTheCounts() {
        Map<String, Integer> counts = Map.of(
                "verdict:allow",
                99,
                "verdict:block",
                1,
                "latency:10",
                50,
                "latency:20",
                49,
                "latency:640",
                1,
                "fingerprint:matched",
                3,
                "fingerprint:missing",
                1,
                "fingerprint:awaited",
                7,
                "fingerprint:noDevice",
                2,
                "rule:large",
                1);

        Figures figures =
                Figures.of(Samples.TIME, new Tally(Maps.transformValues(counts, count -> BigDecimal.valueOf(count))));

        assertThat(figures)
                .isEqualTo(new Figures(
                        Samples.TIME,
                        100,
                        Map.of("allow", 99L, "review", 0L, "block", 1L),
                        10L,
                        20L,
                        Map.of("matched", 3L, "awaited", 7L, "missing", 1L),
                        0.75,
                        2,
                        0.5,
                        Map.of("large", 1L),
                        Map.of(),
                        Map.of()));
    }
}

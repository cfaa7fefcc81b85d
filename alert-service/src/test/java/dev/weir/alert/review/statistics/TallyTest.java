package dev.weir.alert.review.statistics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.alert.Samples;
import dev.weir.model.decision.Decision;
import dev.weir.model.event.Event;
import dev.weir.model.fingerprint.FingerprintMatch;
import dev.weir.policy.Policy;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TallyTest {
    private final Tally tally = new Tally();

    @Test
    void aRevisionReplacesTheOneBefore() {
        Policy policy = Samples.policy("""
                rules:
                  - {id: blind, when: 'fingerprint.status == "missing"', then: review}
                  - {id: early, when: 'fingerprint.status == "awaited"', then: review, shadow: true}
                """);
        Event event = Samples.payment("'id': 1, 'amount': 1, 'currency': 'USD', 'deviceId': 'd'");
        List<Decision> revisions =
                Samples.revisions(policy, event, FingerprintMatch.Status.AWAITED, FingerprintMatch.Status.MISSING);
        tally.add(revisions.get(0), 1);
        assertThat(tally.figures(Samples.TIME).shadowRules()).isEqualTo(Map.of("early", 1L));
        assertThat(tally.figures(Samples.TIME).matchRate()).isNull();

        tally.add(revisions.get(1), 1);
        tally.add(revisions.get(0), -1);
        tally.add(
                Samples.revisions(policy, event, FingerprintMatch.Status.MATCHED)
                        .get(0),
                1);
        Figures figures = tally.figures(Samples.TIME);
        assertThat(figures.verdicts()).isEqualTo(Map.of("allow", 1L, "review", 1L, "block", 0L));
        assertThat(figures.rules()).isEqualTo(Map.of("blind", 1L));
        assertThat(figures.shadowRules()).isEmpty();
        assertThat(figures.matchRate()).isEqualTo(0.5);
    }

    @Test
    void aPercentileIsAtMostAQuarterTooHigh() {
        for (long millis = 1; millis <= 1_000; millis++) {
            tally.addLatency(millis);
        }
        assertThat(tally.figures(Samples.TIME).latencyP50Ms()).isBetween(500L, 625L);
        assertThat(tally.figures(Samples.TIME).latencyP99Ms()).isBetween(990L, 1_237L);
    }
}

package dev.weir.alert.startup;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.alert.Samples;
import dev.weir.model.feature.FeatureDefinition;
import dev.weir.model.log.Spans;
import dev.weir.model.log.Topic;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class HistoryCheckTest {
    @Test
    void historyMustCoverTheLivePolicysWindows() {
        Map<String, FeatureDefinition> features = Samples.policy("""
                features: {spend: {fn: sum, by: userId, within: 30d}}
                rules: [{id: r, when: features.spend > 1, then: review}]
                """).features();

        assertThatCode(() -> HistoryCheck.requireCovers(Spans.of(Duration.ofDays(30)), null, features))
                .doesNotThrowAnyException();
        assertThatThrownBy(() -> HistoryCheck.requireCovers(Spans.of(Duration.ofDays(7)), null, features))
                .hasMessageContainingAll("WEIR_HISTORY is 7d", "spend looks back 30d");
        assertThatThrownBy(() -> HistoryCheck.requireCovers(Spans.of(Duration.ofDays(7)), "shop", features))
                .hasMessageContaining("merchant shop's feature spend looks back 30d");
    }

    @Test
    void theTopicsMustKeepHistory() {
        assertThatThrownBy(() -> HistoryCheck.requireKeptBy(
                        "WEIR_HISTORY", Duration.ofDays(90), Topic.EVENTS, Duration.ofDays(38)))
                .hasMessageContainingAll("weir.events keeps only 38d", "retention.ms");
    }
}

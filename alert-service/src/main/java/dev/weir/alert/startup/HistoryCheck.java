package dev.weir.alert.startup;

import dev.weir.model.feature.FeatureDefinition;
import dev.weir.model.log.Topic;
import dev.weir.policy.text.Durations;
import java.time.Duration;
import java.util.Map;

/** Refuses a length of history with which features would be wrong. */
final class HistoryCheck {
    private HistoryCheck() {}

    static void requireCovers(Duration history, Map<String, FeatureDefinition> liveFeatures) {
        liveFeatures.forEach((name, feature) -> {
            if (feature.withinMillis() > history.toMillis()) {
                throw new IllegalStateException(("WEIR_HISTORY is %s, but the live policy's feature %s looks back %s;"
                                + " raise WEIR_HISTORY, or shorten that window first")
                        .formatted(
                                Durations.format(history),
                                name,
                                Durations.format(Duration.ofMillis(feature.withinMillis()))));
            }
        });
    }

    static void requireKeptBy(Duration history, Topic topic, Duration retention) {
        if (retention.compareTo(history) < 0) {
            throw new IllegalStateException(
                    "WEIR_HISTORY is %s, but topic %s keeps only %s; raise its retention.ms to %d, as 'weir topics --create' does, or lower WEIR_HISTORY"
                            .formatted(
                                    Durations.format(history),
                                    topic.topicName(),
                                    Durations.format(retention),
                                    history.plus(Topic.REPLAY_SPAN).toMillis()));
        }
    }
}

package dev.weir.job.stage.entity.feature;

import dev.weir.job.stage.entity.history.Series;
import dev.weir.model.event.UserIds;
import dev.weir.model.feature.FeatureDefinition;
import java.util.HashMap;
import java.util.Map;

/** The features of a {@link FeatureSet} that read one series, ready to run. Threads may share it. */
public final class Plan {
    static final Plan EMPTY = new Plan(Map.of(), UserIds.SHARED, Series.EVENTS);

    final Map<Long, Feature> byCursor = new HashMap<>();
    /** By name, those that are read before the event itself is added. */
    final Map<String, Feature> withoutSelf = new HashMap<>();

    final Map<String, Feature> withSelf = new HashMap<>();

    private final long reachMillis;

    Plan(Map<String, FeatureDefinition> definitions, UserIds userIds, Series series) {
        definitions.forEach((name, definition) -> {
            if (series == (definition.label() == null ? Series.EVENTS : Series.of(definition.label()))) {
                Feature feature = Feature.of(definition, userIds);
                byCursor.put(feature.cursorId(), feature);
                (feature.includesSelf() ? withSelf : withoutSelf).put(name, feature);
            }
        });
        reachMillis = byCursor.values().stream()
                .mapToLong(feature -> feature.delayMillis() + feature.withinMillis())
                .max()
                .orElse(0);
    }

    public boolean isEmpty() {
        return byCursor.isEmpty();
    }

    /** How far back the longest window goes. */
    public long reachMillis() {
        return reachMillis;
    }
}

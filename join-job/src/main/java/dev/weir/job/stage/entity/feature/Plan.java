package dev.weir.job.stage.entity.feature;

import dev.weir.model.feature.FeatureDefinition;
import java.util.HashMap;
import java.util.Map;

/**
 * The features that one kind of entity keeps under one policy, ready to run.
 *
 * @param withoutSelf by name, those that are read before the event itself is added
 */
record Plan(Map<Long, Feature> byCursor, Map<String, Feature> withoutSelf, Map<String, Feature> withSelf) {
    static Plan of(Map<String, FeatureDefinition> definitions) {
        Plan plan = new Plan(new HashMap<>(), new HashMap<>(), new HashMap<>());
        definitions.forEach((name, definition) -> {
            Feature feature = Feature.of(definition);
            plan.byCursor.put(feature.cursorId(), feature);
            (definition.self() ? plan.withSelf : plan.withoutSelf).put(name, feature);
        });
        return plan;
    }
}

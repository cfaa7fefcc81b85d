package dev.weir.job.stage.entity.feature;

import dev.weir.model.feature.FeatureDefinition;
import java.util.HashMap;
import java.util.Map;

/** Compiles each set of definitions once. One instance serves one thread. */
public final class Features {
    /** A policy has a set for each kind of entity, so this is reached only after many changes. */
    private static final int MAX_KEPT = 64;

    private final Map<Map<String, FeatureDefinition>, Plan> plans = new HashMap<>();

    Plan planOf(Map<String, FeatureDefinition> definitions) {
        if (plans.size() >= MAX_KEPT) {
            plans.clear();
        }
        return plans.computeIfAbsent(definitions, Plan::of);
    }
}

package dev.weir.job.feature;

import dev.weir.model.feature.FeatureDefinition;
import java.util.HashMap;
import java.util.Map;

/** Compiles each definition once. One instance serves one thread. */
public final class Features {
    /** Well above what one policy may define, so it is reached only after many changes. */
    private static final int MAX_KEPT = 4096;

    private final Map<FeatureDefinition, Feature> compiled = new HashMap<>();

    Feature of(FeatureDefinition definition) {
        if (compiled.size() >= MAX_KEPT) {
            compiled.clear();
        }
        return compiled.computeIfAbsent(definition, Feature::of);
    }
}

package dev.weir.job.stage.admit;

import dev.weir.model.feature.FeatureDefinition;
import dev.weir.model.log.Input;
import dev.weir.policy.FeatureFilter;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What the job needs of the installation's policy, or of one merchant's. */
final class LivePolicy {
    /** Stored as JSON. */
    record Version(
            long number,
            Map<String, FeatureDefinition> features,
            @Nullable String merchantId) {}

    private final Version version;
    private @Nullable List<String> uncomputable;

    LivePolicy(Version version) {
        this.version = version;
    }

    /** Before the first version. */
    static LivePolicy none() {
        return new LivePolicy(new Version(0, Map.of(), null));
    }

    long number() {
        return version.number();
    }

    /** Null if the submission is void. */
    @Nullable
    Version next(Input.PolicySubmitted submitted) {
        return submitted.appliesTo(number())
                ? new Version(number() + 1, submitted.features(), submitted.merchantId())
                : null;
    }

    /**
     * The features whose filter this release cannot compile. A throw would fail the job again after every restart, and
     * "false" would count wrongly. They are found at the first event, since a rebuild passes many versions that have none.
     */
    List<String> uncomputable() {
        if (uncomputable == null) {
            uncomputable = version.features().entrySet().stream()
                    .filter(feature ->
                            !FeatureFilter.compiles(feature.getValue().where()))
                    .map(Map.Entry::getKey)
                    .sorted()
                    .toList();
        }
        return uncomputable;
    }

    Map<String, FeatureDefinition> computable() {
        Map<String, FeatureDefinition> features = new TreeMap<>(version.features());
        uncomputable().forEach(features::remove);
        return features;
    }
}

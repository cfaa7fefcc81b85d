package dev.weir.alert.reference.policy;

import dev.weir.model.feature.FeatureDefinition;
import dev.weir.policy.Policy;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A policy that took effect, as the index holds it. */
public record PolicyVersion(
        long version,
        Instant time,
        String actor,
        @Nullable String comment,
        String text,
        Map<String, FeatureDefinition> features) {

    /** Empty if this release refuses the text.  */
    public Optional<Policy> compile() {
        return Policy.stored(text);
    }
}

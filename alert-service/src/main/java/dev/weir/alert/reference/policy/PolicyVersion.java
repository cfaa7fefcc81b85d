package dev.weir.alert.reference.policy;

import dev.weir.model.feature.FeatureDefinition;
import dev.weir.model.log.JoinSettings;
import dev.weir.policy.InvalidPolicyException;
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

    /** Empty if this release refuses the text. Its windows were held against history when it was applied. */
    public Optional<Policy> compile() {
        try {
            return Optional.of(Policy.parse(text, JoinSettings.MAX_HISTORY));
        } catch (InvalidPolicyException e) {
            return Optional.empty();
        }
    }
}

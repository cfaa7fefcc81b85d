package dev.weir.backtest.run;

import static java.util.Objects.requireNonNull;

import dev.weir.backtest.policy.Trial;
import dev.weir.model.decision.Braked;
import dev.weir.model.decision.Decision;
import dev.weir.model.event.Label;
import dev.weir.model.feature.FeatureDefinition;
import dev.weir.model.log.Input;
import dev.weir.model.log.JobOutput.Facts;
import dev.weir.model.log.MerchantFacts;
import dev.weir.policy.Policy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The policy under test, and perhaps another of the same owner to compare with it. One run of the job gathers the
 * features of both. The other's go by a prefix, because the two may mean different things by one name. Each has its own
 * brakes, so each must decide every event, once and in the log's order.
 */
final class ComparedPolicies {
    private static final String OTHER = "other:";

    private final Trial trial;
    private final @Nullable Policy other;
    private final Trial.Decider decider;
    private final Trial.@Nullable Decider otherDecider;

    ComparedPolicies(Policy installations) {
        this(Trial.ofInstallation(installations), null);
    }

    ComparedPolicies(Trial trial, @Nullable Trial other) {
        this.trial = trial;
        this.decider = trial.start();
        this.other = other == null ? null : other.policy();
        this.otherDecider = other == null ? null : other.start();
    }

    Trial trial() {
        return trial;
    }

    @Nullable
    Policy other() {
        return other;
    }

    List<Input> submissions() {
        return trial.submissions(features());
    }

    /** The labels that the features of any of the policies read. */
    Set<Label> labelsRead() {
        return Stream.concat(features().values().stream(), trial.installation().features().values().stream())
                .map(FeatureDefinition::label)
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
    }

    Decision decide(Facts facts) {
        return decider.decide(other == null ? facts : narrowed(facts, trial.policy(), ""));
    }

    @Nullable
    Decision decideOther(Facts facts) {
        return otherDecider == null ? null : otherDecider.decide(narrowed(facts, requireNonNull(other), OTHER));
    }

    List<Braked> trips() {
        return decider.trips();
    }

    List<Braked> otherTrips() {
        return otherDecider == null ? List.of() : otherDecider.trips();
    }

    private Map<String, FeatureDefinition> features() {
        Map<String, FeatureDefinition> features = new HashMap<>(trial.policy().features());
        if (other != null) {
            other.features().forEach((name, feature) -> features.put(OTHER + name, feature));
        }
        return features;
    }

    private Facts narrowed(Facts facts, Policy reader, String prefix) {
        if (trial.merchantId() == null) {
            return facts.with(facts.timeMillis(), narrowed(facts.features(), reader, prefix));
        }
        MerchantFacts own = facts.merchant();
        return own == null ? facts : facts.with(own.with(narrowed(own.features(), reader, prefix)));
    }

    private static Map<String, Object> narrowed(Map<String, Object> gathered, Policy reader, String prefix) {
        Map<String, Object> features = new TreeMap<>();
        for (String name : reader.features().keySet()) {
            Object value = gathered.get(prefix + name);
            if (value != null) {
                features.put(name, value);
            }
        }
        return features;
    }
}

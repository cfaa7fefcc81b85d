package dev.weir.backtest.policy;

import dev.weir.model.decision.Braked;
import dev.weir.model.decision.Decision;
import dev.weir.model.event.Event;
import dev.weir.model.feature.FeatureDefinition;
import dev.weir.model.log.Input;
import dev.weir.model.log.JobOutput.Facts;
import dev.weir.policy.Policy;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A policy to try on events that no stack has seen, and whose it is.
 *
 * @param merchantId null if it is the installation's
 * @param installation what runs before a merchant's policy; the policy itself if it is the installation's
 */
public record Trial(Policy policy, @Nullable String merchantId, Policy installation) {
    /** Decides events in the log's order, and lets the brakes act. */
    public final class Decider {
        private final BrakedPolicy installations = new BrakedPolicy(installation, null);
        private final @Nullable BrakedPolicy merchants =
                merchantId == null ? null : new BrakedPolicy(policy, merchantId);

        public Decision decide(Facts facts) {
            Decision decision = underLiveVersions(facts);
            installations.count(facts, this::underLiveVersions);
            if (merchants != null) {
                merchants.count(facts, this::underLiveVersions);
            }
            return decision;
        }

        /** Those so far, oldest first. */
        public List<Braked> trips() {
            return Stream.concat(
                            installations.trips().stream(),
                            Stream.ofNullable(merchants).flatMap(own -> own.trips().stream()))
                    .sorted(Comparator.comparing(Braked::time))
                    .toList();
        }

        private Decision underLiveVersions(Facts facts) {
            long timeMillis = facts.timeMillis();
            return installations
                    .at(timeMillis)
                    .decide(facts, merchants == null ? null : merchants.at(timeMillis))
                    .decision();
        }
    }

    public static Trial ofInstallation(Policy policy) {
        return new Trial(policy, null, policy);
    }

    public Decider start() {
        return new Decider();
    }

    /** What the job must read first, so that it computes the installation's features and these for the policy. */
    public List<Input> submissions(Map<String, FeatureDefinition> features) {
        Input own = submission(features, merchantId);
        return merchantId == null ? List.of(own) : List.of(submission(installation.features(), null), own);
    }

    /** The job reads only a policy's features. */
    public static Input submission(Map<String, FeatureDefinition> features, @Nullable String merchantId) {
        return new Input.PolicySubmitted("", features, null, "trial", null, merchantId);
    }

    /** Whether the policy has a say in this event. */
    public boolean covers(Event event) {
        return merchantId == null || merchantId.equals(event.merchantId());
    }

    /** The policy's own, as a merchant's and the installation's stay apart. */
    public int scoreIn(Decision decision) {
        return merchantId == null ? decision.score() : decision.merchantScore();
    }

    public Map<String, Object> featuresIn(Decision decision) {
        return merchantId == null ? decision.features() : decision.merchantFeatures();
    }
}

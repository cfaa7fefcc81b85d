package dev.weir.backtest.replay;

import dev.weir.backtest.policy.BrakedPolicy;
import dev.weir.policy.Policy;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A policy that takes the place of all of one owner's logged versions.
 *
 * @param merchantId null for the installation
 */
record Candidate(Policy policy, @Nullable String merchantId, BrakedPolicy versions) {
    Candidate(Policy policy, @Nullable String merchantId) {
        this(policy, merchantId, new BrakedPolicy(policy, merchantId));
    }

    boolean replacesThoseOf(@Nullable String owner) {
        return Objects.equals(owner, merchantId);
    }
}

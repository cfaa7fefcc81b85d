package dev.weir.backtest.replay;

import org.jspecify.annotations.Nullable;
import dev.weir.policy.Policy;
import dev.weir.backtest.policy.BrakedPolicy;
import java.util.Objects;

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

package dev.weir.policy;

import dev.weir.model.decision.Decision;
import dev.weir.model.log.JobOutput.Facts;
import dev.weir.model.log.MerchantFacts;
import org.jspecify.annotations.Nullable;

/**
 * Names one version of one policy. The installation and each merchant count their own versions from 1.
 *
 * @param merchantId null for the installation's policy
 * @param version 0 stands for none
 */
public record PolicyId(@Nullable String merchantId, long version) {
    public static PolicyId ofInstallation(long version) {
        return new PolicyId(null, version);
    }

    /** Null unless the event's merchant has a policy. */
    public static @Nullable PolicyId ofMerchant(Facts facts) {
        MerchantFacts merchant = facts.merchant();
        return merchant == null ? null : new PolicyId(facts.event().merchantId(), merchant.policyVersion());
    }

    /** Null unless the event's merchant had a policy. */
    public static @Nullable PolicyId ofMerchant(Decision decision) {
        long version = decision.merchantPolicyVersion();
        return version == 0 ? null : new PolicyId(decision.event().merchantId(), version);
    }

    public PolicyId previous() {
        return new PolicyId(merchantId, version - 1);
    }

    public PolicyId next() {
        return new PolicyId(merchantId, version + 1);
    }

    @Override
    public String toString() {
        return "version " + version + (merchantId == null ? "" : " of merchant " + merchantId);
    }
}

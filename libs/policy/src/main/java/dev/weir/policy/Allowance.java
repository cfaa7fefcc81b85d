package dev.weir.policy;

/**
 * What one policy may hold and read. A merchant's gets less, because all merchants share the job and the decider.
 *
 * @param lastInAll the past events that its {@code last} features may list together
 * @param steps of all its conditions and exprs together
 */
record Allowance(int bytes, int rules, int features, int models, int lastInAll, int steps, boolean readsProfile) {
    static final Allowance INSTALLATION = new Allowance(
            PolicyLimits.MAX_BYTES,
            PolicyLimits.MAX_RULES,
            PolicyLimits.MAX_FEATURES,
            PolicyLimits.MAX_MODELS,
            PolicyLimits.MAX_LAST_IN_ALL,
            PolicyLimits.MAX_POLICY_STEPS,
            true);

    static Allowance ofMerchant(boolean readsProfile) {
        return new Allowance(
                PolicyLimits.MAX_MERCHANT_BYTES,
                PolicyLimits.MAX_MERCHANT_RULES,
                PolicyLimits.MAX_MERCHANT_FEATURES,
                0,
                PolicyLimits.MAX_LAST,
                PolicyLimits.MAX_MERCHANT_STEPS,
                readsProfile);
    }
}

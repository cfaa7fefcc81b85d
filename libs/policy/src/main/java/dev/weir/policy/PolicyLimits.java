package dev.weir.policy;

import java.time.Duration;

/** How large a policy may be. A later release may raise these but never lower them: the log holds old policies. */
public final class PolicyLimits {
    public static final int MAX_BYTES = 256 * 1024;
    public static final int MAX_RULES = 500;
    public static final int MAX_FEATURES = 100;
    public static final int MAX_MODELS = 8;
    public static final int MAX_LISTS = 100;
    public static final int MAX_EVENT_TYPES = 100;
    public static final int MAX_LAST = 100;
    /** Over all features. */
    public static final int MAX_LAST_IN_ALL = 500;

    public static final int MAX_SCORE = 1_000_000;
    public static final int MAX_DESCRIPTION_LENGTH = 1_000;
    public static final int MAX_RULE_STEPS = 150_000;
    public static final int MAX_POLICY_STEPS = 300_000;
    /** Lower than a rule's, because a filter runs over a key's whole history. */
    public static final int MAX_FILTER_STEPS = 5_000;

    public static final int MAX_ACTIONS = 8;
    public static final int MAX_BRAKE_EVENTS = 1_000_000;
    /** Kafka keeps decisions at least this long, so a brake can count them again after a restart. */
    public static final Duration MAX_BRAKE_WINDOW = Duration.ofDays(7);

    public static final int MAX_MERCHANT_BYTES = 64 * 1024;
    public static final int MAX_MERCHANT_RULES = 100;
    public static final int MAX_MERCHANT_FEATURES = 25;
    public static final int MAX_MERCHANT_STEPS = 50_000;

    public static final int MAX_PROBLEMS = 100;

    private PolicyLimits() {}
}

package dev.weir.policy.expression;

/** What a condition made of one scope. */
public sealed interface ConditionResult {
    ConditionResult TRUE = new Known(true);
    ConditionResult FALSE = new Known(false);

    record Known(boolean holds) implements ConditionResult {}

    /** It needed a value that is absent. */
    record Missing(String path) implements ConditionResult {}

    record Failed(String why) implements ConditionResult {}
}

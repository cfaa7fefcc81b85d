package dev.weir.policy.expression;

/** What a condition made of one scope. */
public sealed interface Answer {
    Answer TRUE = new Known(true);
    Answer FALSE = new Known(false);

    record Known(boolean holds) implements Answer {}

    /** It needed a value that is absent. */
    record Missing(String path) implements Answer {}

    record Failed(String why) implements Answer {}
}

package dev.weir.policy.expression;

import static java.util.Objects.requireNonNull;

import dev.cel.runtime.CelEvaluationException;

/** Why a condition has no answer. The message goes into decisions, so it quotes no value. */
final class EvaluationFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    EvaluationFailure(String message) {
        super(message, null, false, false);
    }

    /** In Weir's own words: CEL's quote values, and may change with its version, which a replay would report. */
    static String describe(CelEvaluationException failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof EvaluationFailure) {
                return requireNonNull(cause.getMessage());
            }
        }
        return switch (failure.getErrorCode()) {
            case BAD_FORMAT -> "a string is not in the format that its function needs";
            case NUMERIC_OVERFLOW -> "a time or a duration is out of range";
            default -> "a value has the wrong type for what is done with it";
        };
    }
}

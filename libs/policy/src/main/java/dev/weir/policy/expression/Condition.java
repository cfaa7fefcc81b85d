package dev.weir.policy.expression;

import dev.cel.common.types.SimpleType;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelUnknownSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** An expression that is true or false. */
public final class Condition extends Expression {
    /** Throws {@link InvalidExpressionException}. */
    public Condition(String source, Vocabulary vocabulary, long maxCost) {
        super(source, vocabulary, maxCost);
        if (!type().equals(SimpleType.BOOL) && !type().equals(SimpleType.DYN)) {
            throw new InvalidExpressionException(
                    "must be true or false, but gives a " + CelEnvironment.inPlainWords(type()));
        }
    }

    /** Never throws. Taken as absent, a feature that failed would switch its rules off in silence. */
    public ConditionResult answer(Scope scope) {
        String failure = scope.failureAmong(paths());
        if (failure != null) {
            return new ConditionResult.Failed(failure);
        }
        Object result;
        try {
            result = evaluate(scope);
        } catch (CelEvaluationException e) {
            return new ConditionResult.Failed(EvaluationFailure.describe(e));
        }
        if (result instanceof Boolean holds) {
            return holds ? ConditionResult.TRUE : ConditionResult.FALSE;
        }
        return result instanceof CelUnknownSet unknown
                ? new ConditionResult.Missing(missingPath(unknown))
                : new ConditionResult.Failed("the result is neither true nor false");
    }

    /** The value of each of its paths that has one, in the order written. A feature's list is not copied. */
    public Map<String, Object> values(Scope scope) {
        Map<String, Object> values = new LinkedHashMap<>();
        for (Variable variable : variables()) {
            Object value = variable.source().read(scope);
            if (value != null && !(value instanceof List && variable.path().startsWith("features."))) {
                values.put(variable.path(), Values.normal(value));
            }
        }
        return Collections.unmodifiableMap(values);
    }
}

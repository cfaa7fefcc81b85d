package dev.weir.policy.expression;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelMutableAst;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import dev.cel.runtime.CelUnknownSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A compiled CEL expression that is true or false. Thread-safe. */
public final class Condition {
    private final String source;
    private final Slots slots;
    private final CelRuntime.Program program;
    private final long cost;

    private Condition(String source, Slots slots, CelRuntime.Program program, long cost) {
        this.source = source;
        this.slots = slots;
        this.program = program;
        this.cost = cost;
    }

    /** Throws {@link InvalidExpressionException}. */
    public static Condition compile(String source, Vocabulary vocabulary, long maxCost) {
        CelAbstractSyntaxTree parsed = CelEnvironment.parse(source);
        CelMutableAst ast = CelMutableAst.fromCelAst(parsed);
        Slots slots = new Slots();
        new Rewriter(vocabulary, new Literals(source, parsed), slots).rewriteAll(ast.expr());
        // Before the type check, whose own work can grow as fast as the expression's.
        long cost = new Cost(slots, maxCost).steps(ast.expr());
        return new Condition(source, slots, CelEnvironment.plan(ast.toParsedAst(), slots.declarations()), cost);
    }

    /** Never throws. */
    public ConditionResult answer(Scope scope) {
        Object result;
        try {
            result = program.eval(name -> slots.find(name, scope));
        } catch (CelEvaluationException e) {
            return new ConditionResult.Failed(EvaluationFailure.describe(e));
        }
        if (result instanceof Boolean holds) {
            return holds ? ConditionResult.TRUE : ConditionResult.FALSE;
        }
        return result instanceof CelUnknownSet unknown
                ? new ConditionResult.Missing(slots.missingPath(unknown))
                : new ConditionResult.Failed("the result is neither true nor false");
    }

    /** The value of each of its paths that has one, in the order written. A feature's list is not copied. */
    public Map<String, Object> values(Scope scope) {
        Map<String, Object> values = new LinkedHashMap<>();
        for (Variable variable : slots.variables()) {
            Object value = variable.source().read(scope);
            if (value != null && !(value instanceof List && variable.path().startsWith("features."))) {
                values.put(variable.path(), Values.normal(value));
            }
        }
        return Collections.unmodifiableMap(values);
    }

    /** Such as "event.amount" and "features.user_cards_24h". */
    public List<String> paths() {
        return slots.variables().stream().map(Variable::path).toList();
    }

    /** The most steps that one answer can take. */
    public long cost() {
        return cost;
    }

    @Override
    public String toString() {
        return source;
    }
}

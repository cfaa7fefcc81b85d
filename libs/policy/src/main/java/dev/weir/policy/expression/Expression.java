package dev.weir.policy.expression;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelMutableAst;
import dev.cel.common.types.CelType;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelUnknownSet;
import java.util.Collections;
import java.util.List;

/**
 * Compiled CEL, in Weir's dialect. Thread-safe. With many merchants, a policy is seldom in the processor's cache, and its
 * time goes with the number of objects on the way to a value. So an expression has few of its own.
 */
public abstract sealed class Expression permits Condition, Formula {
    private final String source;
    private final long cost;
    private final CelEnvironment.Plan plan;
    private final Object[] slotContents;
    private final List<Variable> variables;
    private final List<String> absentPaths;
    private final List<String> paths;

    /** Throws {@link InvalidExpressionException}. */
    Expression(String source, Vocabulary vocabulary, long maxCost) {
        CelAbstractSyntaxTree parsed = CelEnvironment.parse(source);
        CelMutableAst ast = CelMutableAst.fromCelAst(parsed);
        Slots slots = new Slots();
        new Rewriter(vocabulary, new Literals(source, parsed), slots).rewriteAll(ast.expr());
        this.source = source;
        // Before the type check, whose own work can grow as fast as the expression's.
        this.cost = new Cost(slots, maxCost).steps(ast.expr());
        this.plan = CelEnvironment.plan(ast.toParsedAst(), slots.declarations());
        this.slotContents = slots.contents();
        this.variables = slots.variables();
        this.absentPaths = slots.absentPaths();
        this.paths = Variable.pathsBehind(variables);
    }

    /** Such as "event.amount" and "features.n", with all that an expr feature or a model among them reads in turn. */
    public final List<String> paths() {
        return paths;
    }

    /** The most steps that one evaluation can take. */
    public final long cost() {
        return cost;
    }

    @Override
    public final String toString() {
        return source;
    }

    final CelType type() {
        return plan.type();
    }

    /** Those that it reads itself, in the order written. */
    final List<Variable> variables() {
        return variables;
    }

    /** The first, as the expression is written, of the absent values that left it without an answer. */
    final String missingPath(CelUnknownSet unknown) {
        return absentPaths.get(Collections.min(unknown.unknownExprIds()).intValue());
    }

    final Object evaluate(Scope scope) throws CelEvaluationException {
        return plan.program().eval(name -> Slots.find(slotContents, name, scope));
    }
}

package dev.weir.policy;

import dev.weir.policy.expression.Expression;
import dev.weir.policy.expression.InvalidExpressionException;
import dev.weir.policy.yaml.Section;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Compiles the rules and expr features of one policy, and holds them to the limits that they share. */
final class ExpressionBudget {
    private final Allowance allowance;
    private long steps;
    private long characters;

    ExpressionBudget(Allowance allowance) {
        this.allowance = allowance;
    }

    /** Null if the key is left out, if the expression is wrong, or once the budget is spent. */
    <T extends Expression> @Nullable T compile(Section section, String key, Function<String, T> compiler) {
        String source = section.text(key);
        if (source == null || isSpent()) {
            return null;
        }
        T expression = null;
        characters += source.length();
        try {
            expression = compiler.apply(source);
            steps += expression.cost();
        } catch (InvalidExpressionException e) {
            section.report(key, e.problems());
        }
        if (isSpent()) {
            section.refuse(
                    key,
                    "makes the policy too costly: every when and expr together may have %d characters and take %d steps"
                            .formatted(allowance.bytes(), allowance.steps()));
        }
        return expression;
    }

    /** Characters are counted again here, because YAML aliases repeat text at no cost in size. */
    boolean isSpent() {
        return steps > allowance.steps() || characters > allowance.bytes();
    }
}

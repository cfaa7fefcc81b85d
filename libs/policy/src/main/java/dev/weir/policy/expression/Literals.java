package dev.weir.policy.expression;

import static java.util.Objects.requireNonNull;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr.ExprKind.Kind;
import dev.cel.common.ast.CelMutableExpr;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the constants of one expression. */
final class Literals {
    private static final Pattern DECIMAL = Pattern.compile("[0-9]*\\.?[0-9]+(?:[eE][+-]?[0-9]+)?");

    private final String source;
    private final Map<Long, Integer> codePointOffsets;

    Literals(String source, CelAbstractSyntaxTree parsed) {
        this.source = source;
        this.codePointOffsets = parsed.getSource().getPositionsMap();
    }

    /** Null unless the expression is a string in quotes. */
    static @Nullable String string(CelMutableExpr expr) {
        boolean isString =
                expr.getKind() == Kind.CONSTANT && expr.constant().getKind() == CelConstant.Kind.STRING_VALUE;
        return isString ? expr.constant().stringValue() : null;
    }

    Optional<Decimal> number(CelMutableExpr expr) {
        CelConstant constant = expr.constant();
        return switch (constant.getKind()) {
            case INT64_VALUE -> Optional.of(Decimal.of(constant.int64Value()));
            case UINT64_VALUE ->
                Optional.of(Decimal.parse(constant.uint64Value().toString()));
            case DOUBLE_VALUE -> Optional.of(asWritten(expr));
            case NULL_VALUE -> throw new InvalidExpressionException("no value is ever null; use has() to test for one");
            default -> Optional.empty();
        };
    }

    /** The parser has rounded it to a double, so the digits come from the source. */
    private Decimal asWritten(CelMutableExpr expr) {
        Matcher digits = DECIMAL.matcher(source);
        if (!digits.find(source.offsetByCodePoints(0, requireNonNull(codePointOffsets.get(expr.id()))))) {
            throw new IllegalStateException("the parser placed a number where there is none");
        }
        try {
            Decimal size = Decimal.parse(digits.group());
            return expr.constant().doubleValue() < 0 ? size.negated() : size;
        } catch (EvaluationFailure e) {
            throw new InvalidExpressionException("a number is out of range");
        }
    }
}

package dev.weir.policy.expression;

import dev.cel.common.types.CelType;
import dev.cel.common.types.OpaqueType;
import dev.weir.model.json.Scalars;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** The only kind of number in a rule. CEL's own would make 0.1 * 3 inexact and 7 / 2 equal to 3. */
record Decimal(BigDecimal value) implements Comparable<Decimal> {
    static final CelType TYPE = OpaqueType.create("number");

    private static final int MAX_DIGITS_EITHER_SIDE = 200;
    private static final MathContext EXACT_FOR_MONEY = new MathContext(100);

    Decimal {
        if (value.scale() > MAX_DIGITS_EITHER_SIDE
                || (long) value.precision() - value.scale() > MAX_DIGITS_EITHER_SIDE) {
            throw new EvaluationFailure("a number is out of range");
        }
    }

    static Decimal of(long whole) {
        return new Decimal(BigDecimal.valueOf(whole));
    }

    static Decimal parse(String text) {
        try {
            if (text.length() <= MAX_DIGITS_EITHER_SIDE) {
                return new Decimal(new BigDecimal(text.strip()));
            }
        } catch (NumberFormatException e) {
            throw new EvaluationFailure("a string is not a number");
        }
        throw new EvaluationFailure("a string is too long for a number");
    }

    Decimal plus(Decimal other) {
        return new Decimal(value.add(other.value, EXACT_FOR_MONEY));
    }

    Decimal minus(Decimal other) {
        return new Decimal(value.subtract(other.value, EXACT_FOR_MONEY));
    }

    Decimal times(Decimal other) {
        return new Decimal(value.multiply(other.value, EXACT_FOR_MONEY));
    }

    Decimal dividedBy(Decimal other) {
        return new Decimal(value.divide(other.asDivisor(), MathContext.DECIMAL128));
    }

    Decimal remainder(Decimal other) {
        return new Decimal(value.remainder(other.asDivisor()));
    }

    Decimal negated() {
        return new Decimal(value.negate());
    }

    Decimal absolute() {
        return new Decimal(value.abs());
    }

    Decimal truncated() {
        return new Decimal(value.setScale(0, RoundingMode.DOWN));
    }

    private BigDecimal asDivisor() {
        if (value.signum() == 0) {
            throw new EvaluationFailure("division by zero");
        }
        return value;
    }

    @Override
    public int compareTo(Decimal other) {
        return value.compareTo(other.value);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Decimal number && compareTo(number) == 0;
    }

    @Override
    public int hashCode() {
        return value.stripTrailingZeros().hashCode();
    }

    @Override
    public String toString() {
        return Scalars.plain(value).toPlainString();
    }
}

package dev.weir.policy.expression;

import dev.cel.common.types.CelType;
import dev.cel.common.types.OpaqueType;
import dev.weir.model.json.Scalars;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** The only kind of number in a rule. CEL's own would make 0.1 * 3 inexact and 7 / 2 equal to 3. */
record Decimal(BigDecimal value) implements Comparable<Decimal> {
    static final CelType TYPE = OpaqueType.create("number");

    private static final int MAX_DIGITS_EITHER_SIDE = 200;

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

    Decimal negated() {
        return new Decimal(value.negate());
    }

    Decimal truncated() {
        return new Decimal(value.setScale(0, RoundingMode.DOWN));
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

package dev.weir.bench.report;

import java.math.BigDecimal;
import java.math.MathContext;

/** One measured value against its target. */
public record Finding(String measure, BigDecimal value, String target, boolean met) {
    private static final MathContext SHOWN = new MathContext(3);

    public static Finding atLeast(String measure, double value, double least) {
        return new Finding(measure, shown(value), ">= " + shown(least).toPlainString(), value >= least);
    }

    public static Finding atMost(String measure, double value, double most) {
        return new Finding(measure, shown(value), "<= " + shown(most).toPlainString(), value <= most);
    }

    private static BigDecimal shown(double value) {
        return BigDecimal.valueOf(value).round(SHOWN).stripTrailingZeros();
    }
}

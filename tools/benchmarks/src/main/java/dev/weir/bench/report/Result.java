package dev.weir.bench.report;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.common.math.Quantiles;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A measure over all its runs, as `--json` prints it.
 *
 * @param value the median
 * @param quick whether the runs were too small and too cold to be quoted
 */
public record Result(
        String measure,
        BigDecimal value,
        @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable String target,
        @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable Boolean met,
        Range range,
        int runs,
        boolean quick) {
    private static final int SHOWN_DIGITS = 3;

    public record Range(BigDecimal min, BigDecimal max) {}

    static Result of(List<Finding> runs, boolean quick) {
        double[] values = runs.stream().mapToDouble(Finding::value).toArray();
        double median = Quantiles.median().compute(values);
        DoubleSummaryStatistics all = Arrays.stream(values).summaryStatistics();
        Finding.Target target = runs.get(0).target();
        return new Result(
                runs.get(0).measure(),
                shown(median),
                target == null ? null : target.text(),
                target == null ? null : target.test().passes(median, all),
                new Range(shown(all.getMin()), shown(all.getMax())),
                values.length,
                quick);
    }

    /** Only decimals are rounded away, so that 2,496 does not pass for 2,500. */
    static BigDecimal shown(double value) {
        BigDecimal exact = BigDecimal.valueOf(value);
        int digits = Math.max(SHOWN_DIGITS, exact.precision() - exact.scale());
        return exact.round(new MathContext(digits)).stripTrailingZeros();
    }
}

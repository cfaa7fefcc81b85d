package dev.weir.alert.console.rules;

import dev.weir.ledger.events.RulePerformance;
import dev.weir.model.outcome.Precision;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How shares from 0 to 1 read on a page. */
public final class Shares {
    public static final String NONE = "–";

    private Shares() {}

    public static String percent(@Nullable Double share) {
        return share == null ? NONE : String.format(Locale.ROOT, "%.1f%%", share * 100);
    }

    /** A range, if some hits have no label. */
    public static String precision(RulePerformance score) {
        Precision precision = score.precision();
        if (precision == null) {
            return NONE;
        }
        return percent(precision.low()) + (score.unlabelled() == 0 ? "" : " to " + percent(precision.high()));
    }
}

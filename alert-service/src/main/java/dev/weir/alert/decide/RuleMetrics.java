package dev.weir.alert.decide;

import static java.util.Objects.requireNonNullElse;

import dev.weir.model.decision.Decision;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.HashMap;
import java.util.Map;

/**
 * How often each rule fires. The installation and the merchants each have a bounded number of series, which go to the
 * rules that fire first. The rest are counted together.
 */
final class RuleMetrics {
    static final int MAX_SERIES = 2_000;

    /** No rule has this id. */
    private static final String OTHERS = "(others)";

    private record Series(String merchant, String rule, String result, boolean first) {}

    private final MeterRegistry metrics;
    private final Map<Series, Counter> installations = new HashMap<>();
    private final Map<Series, Counter> merchants = new HashMap<>();

    RuleMetrics(MeterRegistry metrics) {
        this.metrics = metrics;
    }

    void decided(Decision decision) {
        boolean first = decision.revision() == 1;
        for (Decision.Reason reason : decision.reasons()) {
            counter(reason, reason.error() == null ? "fired" : "failed", first).increment();
        }
        for (Decision.Reason reason : decision.shadow()) {
            counter(reason, reason.error() == null ? "shadow" : "shadow_failed", first)
                    .increment();
        }
    }

    private synchronized Counter counter(Decision.Reason reason, String result, boolean first) {
        Map<Series, Counter> known = reason.merchantId() == null ? installations : merchants;
        Series series = new Series(requireNonNullElse(reason.merchantId(), ""), reason.rule(), result, first);
        if (known.size() >= MAX_SERIES && !known.containsKey(series)) {
            series = new Series(reason.merchantId() == null ? "" : OTHERS, OTHERS, result, first);
        }
        return known.computeIfAbsent(series, this::register);
    }

    private Counter register(Series series) {
        return Counter.builder("weir.rule.hits")
                .description("Decisions in which a rule fired or failed")
                .tag("merchant", series.merchant())
                .tag("rule", series.rule())
                .tag("result", series.result())
                .tag("revision", series.first() ? "first" : "later")
                .register(metrics);
    }
}

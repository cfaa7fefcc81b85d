package dev.weir.alert.decide;

import dev.weir.model.decision.Decision;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.HashMap;
import java.util.Map;

/**
 * How often each of the installation's rules fires. The merchants' rules are counted together, because there may be a
 * million of them, and because metrics need no key and so must name no merchant.
 */
final class RuleMetrics {
    /** Rules come and go with versions. Those that fire first get series of their own. */
    static final int MAX_SERIES = 2_000;

    /** No rule's id has brackets. */
    private static final String OTHERS = "(others)";

    private static final String MERCHANTS = "(merchants)";

    private record Series(String rule, String result, boolean first) {}

    private final MeterRegistry metrics;
    private final Map<Series, Counter> counters = new HashMap<>();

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
        Series series = new Series(reason.rule(), result, first);
        if (reason.merchantId() != null) {
            series = new Series(MERCHANTS, result, first);
        } else if (counters.size() >= MAX_SERIES && !counters.containsKey(series)) {
            series = new Series(OTHERS, result, first);
        }
        return counters.computeIfAbsent(series, this::register);
    }

    private Counter register(Series series) {
        return Counter.builder("weir.rule.hits")
                .description("Decisions in which a rule fired or failed")
                .tag("rule", series.rule())
                .tag("result", series.result())
                .tag("revision", series.first() ? "first" : "later")
                .register(metrics);
    }
}

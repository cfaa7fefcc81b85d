package dev.weir.systemtests.alert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.systemtests.fixture.Stack;
import org.junit.jupiter.api.Test;

class AlertApiIT {
    private final Analyst analyst = new Analyst(Stack.shared().api());

    @Test
    void healthAndMetricsNameEachPart() {
        assertThat(analyst.send("GET", "/q/health/ready", null).body())
                .contains("decider", "\"job\"", "decisions.lagRecords", "imports.lagRecords");
        assertThat(analyst.send("GET", "/q/metrics", null).body())
                .contains(
                        "weir_decision_latency_seconds_bucket",
                        "weir_decisions_total{verdict=\"block\"}",
                        "weir_fingerprint_joins_total{status=\"matched\"}",
                        "weir_job_lag_seconds",
                        "weir_dead_letters_total");
    }
}

package dev.weir.alert.decide;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.alert.Samples;
import dev.weir.model.fingerprint.FingerprintMatch;
import dev.weir.model.log.JobOutput.Facts;
import dev.weir.model.log.MerchantFacts;
import dev.weir.policy.Policy;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RuleMetricsTest {
    private static final Facts PAYMENT = Samples.facts(
                    Samples.payment("'id': 1, 'amount': 1, 'currency': 'USD', 'merchantId': 'shop'"),
                    1,
                    Map.of(),
                    FingerprintMatch.Status.MISSING)
            .with(new MerchantFacts(1, Map.of(), List.of(), false));

    private final SimpleMeterRegistry registry = new SimpleMeterRegistry();
    private final RuleMetrics metrics = new RuleMetrics(registry);

    @Test
    void aMerchantsRulesAreCountedTogetherAndApartFromTheInstallations() {
        Policy installations = Samples.policy("""
                rules:
                  - {id: same, when: true, then: block, shadow: true}
                  - {id: bad, when: 1 / (event.amount - 1) > 0, then: block}
                """);
        Policy merchants = Samples.policy("rules: [{id: same, when: true, score: 1}, {id: own, when: true, score: 1}]");

        metrics.decided(installations.decide(PAYMENT, merchants).decision());

        assertThat(registry.getMeters()).hasSize(3);
        assertThat(List.of(hits("(merchants)", "fired"), hits("same", "shadow"), hits("bad", "failed")))
                .containsExactly(2.0, 1.0, 1.0);
    }

    @Test
    void rulesPastTheLimitAreCountedTogether() {
        for (int n = 0; n < RuleMetrics.MAX_SERIES + 7; n++) {
            Policy policy = Samples.policy("rules: [{id: r" + n + ", when: true, score: 1}]");
            metrics.decided(policy.decide(PAYMENT).decision());
        }
        assertThat(registry.getMeters()).hasSize(RuleMetrics.MAX_SERIES + 1);
        assertThat(hits("(others)", "fired")).isEqualTo(7);
    }

    private double hits(String rule, String result) {
        return registry.get("weir.rule.hits")
                .tags("rule", rule, "result", result, "revision", "first")
                .counter()
                .count();
    }
}

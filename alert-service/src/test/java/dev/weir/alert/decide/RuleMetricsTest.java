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
    private final SimpleMeterRegistry registry = new SimpleMeterRegistry();
    private final RuleMetrics metrics = new RuleMetrics(registry);

    @Test
    void merchantsPastTheLimitAreCountedTogetherAndTakeNoSeriesFromTheInstallation() {
        Policy merchants = Samples.policy("rules: [{id: same, when: true, then: block}]");
        for (int n = 0; n < RuleMetrics.MAX_SERIES + 7; n++) {
            metrics.decided(Policy.EMPTY.decide(facts("m" + n), merchants).decision());
        }
        Policy installations = Samples.policy("""
                rules:
                  - {id: same, when: true, then: block, shadow: true}
                  - {id: bad, when: 1 / (event.amount - 1) > 0, then: block}
                """);
        metrics.decided(installations.decide(facts("m0"), merchants).decision());

        assertThat(registry.getMeters()).hasSize(RuleMetrics.MAX_SERIES + 3);
        assertThat(List.of(
                        hits("m0", "same", "fired"),
                        hits("(others)", "(others)", "fired"),
                        hits("", "same", "shadow"),
                        hits("", "bad", "failed")))
                .containsExactly(2.0, 7.0, 1.0, 1.0);
    }

    private double hits(String merchant, String rule, String result) {
        return registry.get("weir.rule.hits")
                .tags("merchant", merchant, "rule", rule, "result", result, "revision", "first")
                .counter()
                .count();
    }

    private static Facts facts(String merchantId) {
        String fields = "'id': 1, 'amount': 1, 'currency': 'USD', 'merchantId': '" + merchantId + "'";
        return Samples.facts(Samples.payment(fields), 1, Map.of(), FingerprintMatch.Status.MISSING)
                .with(new MerchantFacts(1, Map.of(), List.of(), false));
    }
}

package dev.weir.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.model.decision.Decision;
import dev.weir.model.decision.Decision.Reason;
import dev.weir.model.decision.Decision.Skipped;
import dev.weir.model.decision.Verdict;
import dev.weir.model.event.Field;
import dev.weir.model.event.UserIds;
import dev.weir.model.list.ListKey;
import dev.weir.model.log.DeciderOutput;
import dev.weir.model.log.JobOutput.Facts;
import dev.weir.model.log.MerchantFacts;
import dev.weir.model.log.Spans;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MerchantPolicyTest {
    private static final String READS_ALL = """
            lists: [theirs, own]
            features:
              n: {fn: count, by: cardId, within: 1h}
              twice: {expr: 2 * features.n}
            rules:
              - {id: count, when: features.twice > 0, score: 1}
              - {id: theirs, when: lists.theirs, score: 1}
              - {id: own, when: lists.own, score: 1}
              - {id: tier, when: profile.tier == "gold", score: 1}
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            then: block  | then: allow  | BLOCK
            then: review | then: allow  | REVIEW
            score: 80    | score: -500  | BLOCK
            then: allow  | then: block  | BLOCK
            score: -500  | score: 80    | BLOCK
            then: review | then: block  | BLOCK
            score: 79    | score: 79    | ALLOW
            """)
    void theStricterVerdictHoldsAndScoresStayApart(String installation, String merchant, Verdict verdict) {
        String policy = "{thresholds: {block: 80}, rules: [{id: same, when: true, %s}]}";
        Decision decision = decide(policy.formatted(installation), policy.formatted(merchant), facts(payment(), false))
                .decision();
        assertThat(decision.verdict()).isEqualTo(verdict);
        assertThat(decision.reasons()).extracting(Reason::ruleName).containsExactly("same", "shop/same");
    }

    @Test
    void aMerchantReadsOnlyItsOwnFeaturesListsAndProfiles() {
        Given given = payment().feature("n", 9).profile("tier", "gold").listed("theirs");
        given.listed(new ListKey("own", Field.USER_ID, "u", "shop"));

        Decision decision = decide(READS_ALL, READS_ALL, facts(given, false)).decision();

        assertThat(decision.reasons())
                .extracting(Reason::ruleName)
                .containsExactly("count", "theirs", "own", "tier", "shop/count", "shop/own");
        assertThat(decision.skipped()).containsExactly(new Skipped("tier", "profile.tier", "shop"));
        assertThat(decision.features()).hasToString("{n=9, twice=18}");
        assertThat(decision.merchantFeatures()).hasToString("{n=2, twice=4}");
        assertThat(List.of(decision.score(), decision.merchantScore(), decision.merchantPolicyVersion()))
                .containsExactly(4, 2, 7L);
        assertThat(decide(READS_ALL, READS_ALL, facts(given, true)).decision().reasons())
                .extracting(Reason::ruleName)
                .contains("shop/tier");
    }

    @Test
    void aMerchantsRuleThatFailsHoldsItsEventAndLeavesTheOtherRulesAlone() {
        Decision decision = decide(
                        "rules: [{id: fine, when: true, actions: a}]",
                        "rules: [{id: bad, when: 1 / (event.amount - 10) > 1, actions: b}, {id: fine, when: true, actions: c}]",
                        facts(payment(), false))
                .decision();
        assertThat(decision.verdict()).isEqualTo(Verdict.REVIEW);
        assertThat(decision.actions()).containsExactly("a", "c");
    }

    @Test
    void aMerchantsBlockStandsInLaterRevisions() {
        DeciderOutput.Decided decided = decide(
                "rules: []",
                "rules: [{id: risky, when: fingerprint.riskScore > 50, then: block}]",
                facts(payment().fingerprint(90).fingerprint(0), false));
        assertThat(List.of(decided.previousVerdict(), decided.decision().verdict()))
                .containsOnly(Verdict.BLOCK);
    }

    @Test
    void rulesThatShareAPlanKeepTheirOwnNumbersPathsAndTypes() {
        String policy = """
                features:
                  n: {fn: %s, by: cardId, within: 1h}
                  other: {fn: avg, by: cardId, within: 1h}
                rules:
                  - {id: low, when: features.n > 1, score: 1}
                  - {id: high, when: features.n > 5, score: 1}
                  - {id: other, when: features.other > 1, score: 1}
                """;
        Policy counting = Given.policy(policy.formatted("count"));

        assertRefused(policy.formatted("last, n: 3"), "> does not work on");
        Decision decision = counting.decide(facts(payment().feature("n", 9), false), counting)
                .decision();

        assertThat(decision.reasons()).extracting(Reason::ruleName).containsExactly("low", "high", "shop/low");
        assertThat(decision.skipped()).extracting(Skipped::missing).containsExactly("features.other", "features.other");
    }

    @Test
    void whatAMerchantMayNotHaveIsRefused() {
        assertRefused(READS_ALL, "line 9, rule tier: when: profile.tier cannot be read here");
        assertRefused(
                "rules: [{id: r, when: '\"tier\" in profile', score: 1}]", "only where user ids are per merchant");
        assertRefused("{models: {m: {file: m.json}}, rules: []}", "models are only for the installation's policy");
        assertRefused("#".repeat(PolicyLimits.MAX_MERCHANT_BYTES + 1), "larger than 64 KiB");
        assertRefused(
                IntStream.rangeClosed(0, PolicyLimits.MAX_MERCHANT_RULES)
                        .mapToObj("{id: r%d, when: true, score: 1}"::formatted)
                        .collect(Collectors.joining(",", "rules: [", "]")),
                "the limit is 100");
    }

    private static void assertRefused(String yaml, String message) {
        assertThatThrownBy(() -> Policy.parseForMerchant(yaml, Spans.of(Given.HISTORY), UserIds.SHARED))
                .hasMessageContaining(message);
    }

    private static Given payment() {
        return Given.payment("'merchantId': 'shop'");
    }

    private static Facts facts(Given given, boolean ownsProfile) {
        return given.facts().with(new MerchantFacts(7, Map.of("n", 2), List.of(), ownsProfile));
    }

    private static DeciderOutput.Decided decide(String installation, String merchant, Facts facts) {
        return Given.policy(installation)
                .decide(facts, Policy.parseForMerchant(merchant, Spans.of(Given.HISTORY), UserIds.PER_MERCHANT));
    }
}

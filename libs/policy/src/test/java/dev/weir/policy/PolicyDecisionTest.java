package dev.weir.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.model.decision.Decision;
import dev.weir.model.decision.Decision.Reason;
import dev.weir.model.decision.Verdict;
import dev.weir.model.json.Json;
import dev.weir.model.log.DeciderOutput;
import dev.weir.model.log.JobOutput.Facts;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PolicyDecisionTest {
    private static final String ORDERED = """
            thresholds: {review: 40, block: 80}
            rules:
              - {id: huge, when: event.amount > 9000, then: block}
              - {id: staff, when: event.attributes.staff == true, then: allow}
              - {id: large, when: event.amount >= 100, score: 40}
              - {id: round, when: event.amount == 500 || event.amount == 600, score: 40}
              - {id: known, when: event.amount == 600, score: -1}
            """;
    private static final String RISKY = """
            rules:
              - {id: risky, when: fingerprint.riskScore >= 70, then: block, score: 9}
              - {id: odd, when: fingerprint.riskScore >= 30, then: review}
              - {id: clean, when: fingerprint.riskScore == 0, then: allow, shadow: true}
            """;

    @ParameterizedTest
    @CsvSource({
        "99.99, false, ALLOW, 0, ''",
        "100, false, REVIEW, 40, large",
        "500, false, BLOCK, 80, large round",
        "600, false, REVIEW, 79, large round known",
        "500, true, ALLOW, 0, staff",
        "9001, true, BLOCK, 0, huge staff"
    })
    void rulesRunInOrder(String amount, boolean staff, Verdict verdict, int score, String fired) {
        Decision decision = Given.payment("'amount': %s, 'attributes': {'staff': %s}".formatted(amount, staff))
                .under(ORDERED);
        assertThat(decision.verdict()).isEqualTo(verdict);
        assertThat(decision.score()).isEqualTo(score);
        assertThat(decision.reasons().stream().map(Reason::rule).collect(Collectors.joining(" ")))
                .isEqualTo(fired);
    }

    @Test
    void aRevisionAfterAnErasureKeepsItsVerdictAndTellsNothing() {
        Facts facts = Given.payment("'userId': 'secret'").facts();
        Decision decision = Given.policy("rules: [{id: r, when: event.userId == 'secret', then: block}]")
                .decide(facts.withErased(List.of(facts.event().key())))
                .decision();
        assertThat(decision.verdict()).isEqualTo(Verdict.BLOCK);
        assertThat(Json.text(decision)).contains("\"erased\":true").doesNotContain("secret");
    }

    @Test
    void aRuleForAllEventsLeavesOutWhatIsTooLateToStop() {
        Rule all = Given.policy("rules: [{id: r, events: ['*', decline], when: 'true', then: block}]")
                .rules()
                .get(0);

        assertThat(Stream.of(
                                "refund",
                                "login",
                                "decline",
                                "approval",
                                "chargeback",
                                "chargeback_reversal",
                                "fraud_report")
                        .filter(all::appliesTo))
                .containsExactly("refund", "login", "decline");
    }

    @Test
    void anAllowUndoesNoScoreAboveIt() {
        Decision decision = Given.payment("").under("""
                thresholds: {review: 10}
                rules: [{id: a, when: true, score: 10}, {id: b, when: true, then: allow}, {id: c, when: true, then: block}]
                """);
        assertThat(decision.verdict()).isEqualTo(Verdict.REVIEW);
    }

    @Test
    void shadowRulesChangeNothingEvenWhenTheyAllowOrFail() {
        Decision decision = Given.payment("").under("""
                thresholds: {review: 10}
                rules:
                  - {id: a, when: true, then: allow, shadow: true}
                  - {id: b, when: true, then: block, score: 50, shadow: true}
                  - {id: c, when: 1 / 0 > 1, then: block, shadow: true}
                  - {id: d, when: true, score: 1}
                """);
        assertThat(decision.verdict()).isEqualTo(Verdict.ALLOW);
        assertThat(decision.score()).isEqualTo(1);
        assertThat(decision.shadow()).extracting(Reason::rule).containsExactly("a", "b", "c");
    }

    @Test
    void aFailingAllowRuleSkipsNothingAndAddsNoScore() {
        Decision decision = Given.payment("")
                .under("rules: [{id: a, when: 1 / 0 > 1, then: allow, score: 5}, {id: b, when: true, then: block}]");
        assertThat(decision.verdict()).isEqualTo(Verdict.BLOCK);
        assertThat(decision.score()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"transaction, default all", "login, logins all", "signup, all", "weir.probe, ''"})
    void aRuleAppliesToItsEventTypes(String type, String fired) {
        Decision decision = Given.payment("'type': '" + type + "'").under("""
                rules:
                  - {id: default, when: true, score: 1}
                  - {id: logins, events: [Login, failed_login], when: true, score: 1}
                  - {id: all, events: "*", when: true, score: 1}
                """);
        assertThat(decision.reasons().stream().map(Reason::rule).collect(Collectors.joining(" ")))
                .isEqualTo(fired);
    }

    @Test
    void aBlockStandsWithTheReasonsThatLedToIt() {
        Facts facts = Given.payment("")
                .fingerprint(10)
                .fingerprint(95)
                .fingerprint(40)
                .fingerprint(0)
                .facts();
        DeciderOutput.Decided decided = Given.policy(RISKY).decide(facts);
        Decision decision = decided.decision();
        assertThat(decided.previousVerdict()).isEqualTo(Verdict.BLOCK);
        assertThat(decision.verdict()).isEqualTo(Verdict.BLOCK);
        assertThat(decision.revision()).isEqualTo(4);
        assertThat(decision.score()).isEqualTo(9);
        assertThat(decision.fingerprint().riskScore()).isZero();
        assertThat(decision.reasons().get(0).values()).containsEntry("fingerprint.riskScore", new BigDecimal(95));
        assertThat(decision.shadow()).extracting(Reason::rule).containsExactly("clean");
    }

    @Test
    void aReviewCanBeLifted() {
        Policy policy = Given.policy(RISKY);
        assertThat(policy.decide(Given.payment("").fingerprint(40).facts()).previousVerdict())
                .isNull();
        DeciderOutput.Decided second =
                policy.decide(Given.payment("").fingerprint(40).fingerprint(5).facts());
        assertThat(second.previousVerdict()).isEqualTo(Verdict.REVIEW);
        assertThat(second.decision().verdict()).isEqualTo(Verdict.ALLOW);
    }

    @Test
    void theDecisionIsTheSameWhateverTypeANumberHas() {
        Policy policy = Given.policy(Given.blockingOn("features.n == 100 && features.avg * 3 == 0.3"));
        Set<String> decisions = new HashSet<>();
        for (Number n : List.<Number>of(100, 100L, 100.0, new BigDecimal("1E+2"), new BigDecimal("100.00"))) {
            for (Number avg : List.<Number>of(0.1, 0.1f, new BigDecimal("0.100"))) {
                Facts facts =
                        Given.payment("").feature("n", n).feature("avg", avg).facts();
                decisions.add(Json.text(policy.decide(facts)));
                decisions.add(Json.text(policy.decide(Json.read(Json.bytes(facts), Facts.class))));
            }
        }
        assertThat(decisions).singleElement().asString().contains("\"verdict\":\"block\"", "{\"avg\":0.1,\"n\":100}");
    }

    @Test
    void threadsShareAPolicy() {
        Policy policy = Given.policy(Given.blockingOn("[1, 2, 3].exists(k, features.n % 7 == k)"));
        assertThat(IntStream.range(0, 7_000)
                        .parallel()
                        .mapToObj(n ->
                                policy.decide(Given.payment("").feature("n", n).facts()))
                        .filter(decided -> decided.decision().verdict() == Verdict.BLOCK)
                        .count())
                .isEqualTo(3_000);
    }

    @Test
    void withoutAPolicyEverythingIsReviewed() {
        Decision decision =
                Policy.NONE.decide(Given.payment("'type': 'login'").facts()).decision();
        assertThat(decision.verdict()).isEqualTo(Verdict.REVIEW);
        assertThat(decision.reasons()).extracting(Reason::rule).containsExactly("no_policy");
    }
}

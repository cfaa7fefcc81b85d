package dev.weir.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.model.decision.Decision;
import dev.weir.model.decision.Decision.Reason;
import dev.weir.model.decision.Verdict;
import dev.weir.model.json.Json;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rollouts, actions, and how they and a brake are written. */
class RolloutTest {
    private static final int USERS = 2_000;

    @Test
    void aShareGrowsWithoutDroppingAnybody() {
        assertThat(usersIn("new", "0")).isEmpty();
        assertThat(usersIn("new", "10")).hasSizeBetween(160, 240).isSubsetOf(usersIn("new", "10.5%"));
        assertThat(usersIn("new", "50")).hasSizeBetween(930, 1070).containsAll(usersIn("new", "10"));
        assertThat(usersIn("new", "100")).hasSize(USERS);
    }

    @Test
    void eachRuleMeetsOtherUsersFirst() {
        Set<Integer> inBoth = usersIn("one", "10");
        inBoth.retainAll(usersIn("another", "10"));
        assertThat(inBoth).hasSizeLessThan(40);
    }

    /** The place is from: printf new/u1 | sha256sum. Old decisions replay only while it holds. */
    @Test
    void theHashIsFixed() {
        assertThat(usersIn("new", "3.59")).doesNotContain(1);
        assertThat(usersIn("new", "3.60")).contains(1);
    }

    @Test
    void anEventWithoutTheFieldGoesByItsIdAndAMailboxStaysTogether() {
        Rule byUser = rule("new", "{percent: 50, by: userId}");
        Rule byId = rule("new", "{percent: 50}");
        Rule byEmail = rule("new", "{percent: 50, by: email}");
        for (int n = 0; n < 50; n++) {
            var event = Given.event("'id': 'tx%d', 'email': 'a%d@example.com'".formatted(n, n));
            assertThat(byUser.isLiveFor(event)).isEqualTo(byId.isLiveFor(event));
            assertThat(byEmail.isLiveFor(Given.event("'email': 'a%d+tag@example.com'".formatted(n))))
                    .isEqualTo(byEmail.isLiveFor(event));
        }
    }

    @Test
    void outsideItsShareARuleIsAShadowRule() {
        Decision decision = Given.payment("").under("""
                rules:
                  - {id: trust, when: true, then: allow, rollout: {percent: 0}}
                  - {id: new, when: true, then: block, score: 5, actions: call, rollout: {percent: 0}}
                  - {id: old, when: true, then: review, rollout: {percent: 100}}
                """);
        assertThat(decision.shadow()).extracting(Reason::rule).containsExactly("trust", "new");
        assertThat(List.of(decision.verdict(), decision.score(), decision.actions()))
                .containsExactly(Verdict.REVIEW, 0, List.of());
    }

    @Test
    void actionsAreThoseOfTheFiredRulesEachOnceAndChangeNoVerdict() {
        Decision decision = Given.payment("").under("""
                rules:
                  - {id: a, when: true, actions: [request_3ds, ask_cvc]}
                  - {id: b, when: true, actions: [request_3ds]}
                  - {id: c, when: false, actions: [call]}
                  - {id: d, when: true, actions: [write], shadow: true}
                """);
        assertThat(decision.verdict()).isEqualTo(Verdict.ALLOW);
        assertThat(Json.MAPPER.valueToTree(decision).get("actions")).hasToString("[\"request_3ds\",\"ask_cvc\"]");
        assertThat(Json.text(Json.read(Json.bytes(decision), Decision.class))).isEqualTo(Json.text(decision));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            rollout: 5                                         | rollout: the rollout must be a mapping
            rollout: {by: userId}                              | rollout: percent is required
            rollout: {percent: 101}                            | rollout: percent must be a number from 0 to 100
            rollout: {percent: -1}                             | rollout: percent must be a number from 0 to 100
            rollout: {percent: 0.001}                          | at most two decimal places
            rollout: {percent: 5, by: userid}                  | userId?
            rollout: {precent: 5}                              | percent?
            brake: {above: 0.2, within: 5m, atLeast: 9}        | brake: above must be a share below 100%
            brake: {above: 100%, within: 5m, atLeast: 9}       | brake: above must be a share below 100%
            brake: {above: 20%, within: 8d, atLeast: 9}        | brake: within must be from 1s to 7d
            brake: {above: 20%, within: 5m, atLeast: 0}        | brake: atLeast must be a whole number from 1
            brake: {above: 20%, within: 5m}                    | brake: atLeast is required
            actions: [request 3ds]                             | but a name must be 1 to 40 letters
            actions: [a, a]                                    | actions names a twice
            """)
    void isRefused(String keys, String message) {
        assertThat(Given.problems("rules: [{id: r, when: true, then: block, " + keys + "}]"))
                .singleElement()
                .satisfies(problem -> assertThat(problem.toString()).contains("rule r", message));
    }

    private static Set<Integer> usersIn(String id, String percent) {
        Rule rule = rule(id, "{percent: " + percent + ", by: userId}");
        return IntStream.range(0, USERS)
                .filter(n -> rule.isLiveFor(Given.event("'userId': 'u" + n + "'")))
                .boxed()
                .collect(Collectors.toSet());
    }

    private static Rule rule(String id, String rollout) {
        return Given.policy("rules: [{id: %s, when: true, then: block, rollout: %s}]".formatted(id, rollout))
                .rules()
                .get(0);
    }
}

package dev.weir.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.model.decision.Verdict;
import dev.weir.policy.model.ModelSource;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PolicyReaderTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'rules': [{'id': 'a', 'when': 'event.currency == \"USD\"', 'then': 'block', 'shadow': False}]}",
                "{\"rules\":[{\"id\":\"a\",\"when\":\"4 \\/ 2 == 2\",\"then\":\"block\",\"score\":null}]}",
                "{\n\t\"rules\": [\n\t\t{\"id\": \"a\", \"when\": true, \"then\": \"block\"}\n\t]\n}",
                "\uFEFF---\r\nlists:\r\nrules:\r\n- id: a # first\r\n  when: |\r\n    true &&\r\n    true\r\n  then: block\r\n---\r\n",
                "rules: [&a {id: a, when: 'false', then: block}, {<<: *a, id: 风控, when: 'true'}]"
            })
    void readsEveryStyle(String yaml) {
        assertThat(Given.payment("").under(yaml).verdict()).isEqualTo(Verdict.BLOCK);
    }

    @Test
    void reportsEveryProblemAtOnceAndNoEchoes() {
        assertThat(Given.problems("""
                        lists: [block]
                        features:
                          n: {fn: cont, by: userId, within: 1h}
                        threshold: {review: 1}
                        rules:
                          - id: a
                            when: event.amout > features.n && lists.blok
                            then: deny
                          - {id: a, when: true, score: 1, score: 2}
                          - {id: b, wen: true, score: 1}
                        """))
                .extracting(Problem::toString)
                .containsExactly(
                        "line 3: feature n: fn cannot be \"cont\"; did you mean count?",
                        "line 4: threshold is not a key of a policy; did you mean thresholds?",
                        "line 7, rule a: when: event.amout is not a known field; did you mean event.amount?",
                        "line 7, rule a: when: lists.blok is not declared under lists; did you mean lists.block?",
                        "line 8, rule a: then cannot be \"deny\"; use one of allow, review, block",
                        "line 9, rule a: score is given twice, first on line 9",
                        "line 9, rule a: id is already used by the rule on line 6",
                        "line 10, rule b: wen is not a key of a rule; did you mean when?");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                                    | the document is empty
            just words                                            | must be a mapping
            lists: [a]                                            | rules is required
            rules: {id: a}                                        | rules must be a list
            rules: [a]                                            | a rule must be a mapping
            rules: [{when: true, score: 1}]                       | id is required
            rules: [{id: a b, when: true, score: 1}]              | id must be 1 to 64
            rules: [{id: a, score: 1}]                            | when is required
            rules: [{id: a, when: true}]                          | then, score or actions is required
            rules: [{id: a, when: true, score: 1.5}]              | score must be a whole number
            rules: [{id: a, when: true, score: 1, shadow: maybe}] | shadow must be true or false
            rules: [{id: a, when: true, score: 1, events: []}]    | events must name a type
            rules: [{id: a, when: true, score: 1, events: list}]  | those are not events
            rules: [{id: a, when: [1], score: 1}]                 | when must be a single value
            rules: [{id: a, when: ! false, then: allow}]          | put the expression in quotes
            rules: [{id: a, when: "a" == "b"}]                    | put an expression in quotes
            rules: *none                                          | names no anchor
            {rules: [], lists: [a-b]}                             | a name must be a letter
            {rules: [], lists: [a, a]}                            | names a twice
            {rules: [], thresholds: {review: 9, block: 8}}        | review must not be above
            {rules: [], thresholds: {block: 0}}                   | block must be a whole number from 1
            {rules: [], features: [a]}                            | features must be a mapping
            """)
    void refuses(String yaml, String message) {
        assertThat(Given.problems(yaml))
                .singleElement()
                .extracting(Problem::message)
                .asString()
                .contains(message);
    }

    @Test
    void anEmojiMayStraddleTheParsersBuffer() {
        for (String padding : List.of("", "x")) {
            String description = padding + "🚨".repeat(400);
            String yaml = "#" + "-".repeat(600) + "\nrules: [{id: a, when: true, score: 1, description: " + description
                    + "}]";
            assertThat(Given.policy(yaml).rules().get(0).description()).isEqualTo(description);
        }
    }

    @Test
    void yamlErrorsGiveTheirLine() {
        assertThat(Given.problems("rules:\n  - id: a\n   when: x\n").get(0).line())
                .isEqualTo(3);
        assertThat(Given.problems("rules: []\n# \u0001\n").get(0).line()).isEqualTo(2);
        assertThat(Given.problems("rules: []\n---\nrules: []\n").get(0).toString())
                .startsWith("line 3: a second");
    }

    @Test
    void refusesWhatIsPastALimit() {
        assertThat(Given.problems("#".repeat(PolicyLimits.MAX_BYTES + 1)).toString())
                .contains("256 KiB");
        assertThat(Given.problems("[".repeat(100_000)).toString()).contains("nests deeper");
        assertThat(Given.problems(rules(PolicyLimits.MAX_RULES + 1)).toString()).contains("the limit is 500");
        assertThat(Given.problems("rules: [" + "{},".repeat(400) + "]")).hasSize(PolicyLimits.MAX_PROBLEMS);
        String doubling = IntStream.range(0, 60)
                .mapToObj(i -> "k%d: &a%1$d [*a%d, *a%2$d]\n".formatted(i + 1, i))
                .collect(Collectors.joining("", "k0: &a0 x\n", ""));
        assertThat(Given.problems(doubling).toString()).contains("aliases expand");
    }

    @Test
    void acceptsTheMostRules() {
        assertThat(Given.payment("").under(rules(PolicyLimits.MAX_RULES)).score())
                .isEqualTo(10);
    }

    @Test
    void aDamagedPolicyIsReadOrRefusedButNeverCrashesTheReader() {
        Random random = new Random(11);
        String whole = Given.blockingOn("features.recent.exists(l, l.ip == event.ip) && -1.5 < profile['a'] / 2");
        String marks = "[]{}()'\"\\:,.!&*?-#%|\n\t 0e";
        Set<Boolean> accepted = new HashSet<>();
        for (int i = 0; i < 1_500; i++) {
            StringBuilder damaged = new StringBuilder(whole);
            for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
                damaged.setCharAt(random.nextInt(whole.length()), marks.charAt(random.nextInt(marks.length())));
            }
            try {
                accepted.add(Given.payment("").under(damaged.toString()).revision() == 1);
            } catch (InvalidPolicyException e) {
                assertThat(e.problems()).isNotEmpty().allMatch(problem -> problem.line() >= 1);
                accepted.add(false);
            }
        }
        assertThat(accepted).containsExactlyInAnyOrder(true, false);
    }

    private static String rules(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> "- {id: r%d, when: event.amount > %1$d, score: 1}\n".formatted(i))
                .collect(Collectors.joining("", "rules:\n", ""));
    }

    @Test
    void aCardNumberOfTwelveDigitsIsRefusedButInAStoredVersion() {
        String yaml = Given.blockingOn("event.cardId == '500000000009'");

        assertThat(Given.problems(yaml))
                .containsExactly(new Problem(
                        "r", 7, "event.cardId never holds a card number, only its hash; put the card on a list"));
        assertThat(Policy.stored(yaml, ModelSource.NONE)).isPresent();
    }
}

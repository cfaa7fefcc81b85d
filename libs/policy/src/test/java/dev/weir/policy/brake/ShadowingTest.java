package dev.weir.policy.brake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.weir.policy.DefaultPolicy;
import dev.weir.policy.Policy;
import dev.weir.policy.Rule;
import dev.weir.policy.model.ModelSource;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShadowingTest {
    /** What is between « and » is only in the text before, and what is between ‹ and › only in the text after. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "# 💳 ours\nrules:\n  - id: a   # why\n‹    shadow: true\n›    # how\n    when: true\n    then: block\n",
                "rules:\r\n- when: true\r\n  then: block\r\n  id: a‹\r\n  shadow: true›",
                "rules:\n  - {id: b, when: true, score: 1}\n  - {id: a‹, shadow: true›, when: true, score: 1} # a\n",
                "rules:\n  - id: a\n    shadow: «no»‹true›  # live since May\n    when: true\n    score: 1\n",
                "rules:\n  - id: a\n    shadow:‹ true› # later\n    when: true\n    score: 1\n",
                "rules: [{id: a, when: true, score: 1, shadow: «'false'»‹true›}]",
                "{\n\t\"rules\": [{\"description\": \"a\\/b\", \"id\": \"a\"‹, \"shadow\": true›, \"when\": \"true\", \"score\": 1}]}",
                "rules:\n  - &base {id: a‹, shadow: true›, when: true, score: 1}\n  - {<<: *base, id: b‹, shadow: false›}\n",
                "rules:\n  - {id: a, when: true, score: 1, shadow: &s «false»‹true›}\n  - {id: b, when: true, score: 1, shadow: «*s»‹false›}",
                "rules: [{id: a, when: true, score: 1, shadow: yes}]"
            })
    void changesOnlyTheFlag(String marked) {
        String before = marked.replaceAll("(?s)‹.*?›|[«»]", "");
        String after = marked.replaceAll("(?s)«.*?»|[‹›]", "");
        assertThat(Shadowing.apply(before, List.of("a"))).isEqualTo(after);
    }

    @Test
    void whatCannotBeEditedInPlaceIsWrittenAnew() {
        String tangled = "<<: {lists: [no], rules: [{id: a, when: lists.no, score: 1}, {id: b, when: true, score: 2}]}";
        assertThat(compiled(Shadowing.apply(tangled, List.of("a"))).rules())
                .extracting(Rule::id, Rule::score, Rule::shadow)
                .containsExactly(tuple("a", 1, true), tuple("b", 2, false));
    }

    @Test
    void everyRuleOfTheDefaultPolicyCanBeBraked() {
        String text = DefaultPolicy.text();
        String braked = Shadowing.apply(
                text, compiled(text).rules().stream().map(Rule::id).toList());
        assertThat(compiled(braked).rules()).allMatch(Rule::shadow);
        assertThat(withoutFlags(braked)).isEqualTo(withoutFlags(text));
    }

    private static String withoutFlags(String text) {
        return text.replaceAll(",?\\s+shadow: true", "");
    }

    private static Policy compiled(String text) {
        return Policy.stored(text, ModelSource.NONE).orElseThrow();
    }
}

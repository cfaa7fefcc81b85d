package dev.weir.alert.reference.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.alert.Samples;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PolicyChangesTest {
    private static final String BEFORE = """
            lists: [block]
            features:
              n: {fn: count, by: cardId, within: 1h}
            rules:
              - {id: a, when: lists.block, then: block}
              - {id: b, when: features.n > 3, then: review}
              - {id: c, when: 'false', then: review}
            """;

    @Test
    void namesEachChangeOfMeaning() {
        String after = """
                lists: [block, watch]
                features:
                  n: {fn: count, by: cardId, within: 2h}
                thresholds: {review: 10}
                rules:
                  - {id: b, when: features.n > 4, then: review}
                  - {id: a, when: lists.block, then: block}
                  - {id: d, when: lists.watch, score: 10}
                """;
        assertThat(changesTo(after))
                .containsExactly(
                        "list watch added",
                        "feature n changed",
                        "rule b changed",
                        "rule d added",
                        "rule c removed",
                        "rules reordered",
                        "thresholds changed");
    }

    @Test
    void aCommentChangesOnlyTheText() {
        String after = "# Tuned for January\n" + BEFORE.replace("1h", "60m");
        assertThat(changesTo(after)).isEmpty();
        assertThat(PolicyChanges.diff("version 1", BEFORE, "draft", after))
                .contains("+++ draft", "\n+# Tuned for January\n");
    }

    @Test
    void aRolloutABrakeAndActionsAreChanges() {
        for (String key :
                List.of("rollout: {percent: 5}", "brake: {above: 1%, within: 1m, atLeast: 1}", "actions: x")) {
            assertThat(changesTo(BEFORE.replace("id: b,", "id: b, " + key + ",")))
                    .containsExactly("rule b changed");
        }
    }

    @Test
    void ifMatchTakesAnETagInItsUsualSpellings() {
        assertThat(Stream.of("\"3\"", "W/\"3\"", " 3").map(PolicyRequests::ifVersion))
                .containsOnly(3L);
        assertThat(PolicyRequests.ifVersion("*")).isNull();
        assertThatThrownBy(() -> PolicyRequests.ifVersion("\"three\"")).hasMessageStartingWith("If-Match must");
    }

    private static List<String> changesTo(String after) {
        PolicyVersion before = new PolicyVersion(
                null,
                1,
                Instant.EPOCH,
                "a",
                null,
                BEFORE,
                Samples.policy(BEFORE).features(),
                List.of());
        return PolicyChanges.since(before, after, Samples.policy(after).features());
    }
}

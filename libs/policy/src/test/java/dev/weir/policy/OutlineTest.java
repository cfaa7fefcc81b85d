package dev.weir.policy;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class OutlineTest {
    @Test
    void aDraftGivesItsPathsHoweverDeepItsAliasesGo() {
        StringBuilder draft = new StringBuilder("""
                lists: [watch]
                features: {n: {fn: count}}
                models: {risk: {}}
                a0: &a0 []
                """);
        for (int depth = 1; depth < 2_500; depth++) {
            draft.append("a%1$s: &a%1$s [*a%2$s]\n".formatted(depth, depth - 1));
        }

        assertThat(Outline.pathsIn(draft.toString()))
                .contains("event.amount", "lists.watch", "features.n", "models.risk");
        assertThat(Outline.pathsIn("rules: [")).isEmpty();
    }
}

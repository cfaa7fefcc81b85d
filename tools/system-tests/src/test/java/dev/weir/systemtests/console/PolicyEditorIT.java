package dev.weir.systemtests.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Page;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Stack;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PolicyEditorIT {
    private static final String STRICTER = ConsoleUser.REVIEW_ALL.replace("then: review", "then: block");

    @RegisterExtension
    final ConsoleUser user = ConsoleUser.signedIn("analyst", ConsoleUser.REVIEW_ALL);

    private final Api api = Stack.shared().api();
    private long first;

    @BeforeEach
    void openTheEditor() {
        first = live().path("version").asLong();
        user.open("/policy");
    }

    @Test
    void aProblemIsMarkedOnItsLineAndTheLivePolicyStays(Page page) {
        assertThat(page.inputValue("#draft")).isEqualTo(ConsoleUser.REVIEW_ALL);
        page.fill("#draft", ConsoleUser.REVIEW_ALL.replace("event.amount", "event.amuont"));

        user.sees("#checked", "Line 4, rule large", "amuont");
        user.sees("#gutter .wrong", "4");
        page.click("[data-line]");
        assertThat((String) page.locator("#draft")
                        .evaluate("area => area.value.slice(area.selectionStart, area.selectionEnd)"))
                .startsWith("  - {id: large");
        assertThat(page.waitForResponse("**/console/policy", () -> page.click("[name=apply]"))
                        .status())
                .isEqualTo(422);
        assertThat(live().path("version").asLong()).isEqualTo(first);
    }

    @Test
    void aDraftIsTriedAppliedAndRolledBack(Page page) {
        String id = api.pay().path("id").asText();
        page.fill("#draft", STRICTER);
        user.sees("#checked", "rule large changed");
        user.sees(".diff .removed + .added", "then: block");
        page.click("[name=preview]");
        user.sees("#preview", id, "review → block");
        page.fill("[name=comment]", "Under attack");
        user.submit("[name=apply]");

        user.sees("#notes", "Version " + (first + 1) + " is live");
        assertThat(live().path("text").asText()).isEqualTo(STRICTER);

        user.submit("a:text-is('History')");
        user.sees("tbody tr:first-child", "Under attack", "analyst");
        user.submit("a:text-is('Version " + first + "')");
        user.submit("#rollback button");

        assertThat(live().path("version").asLong()).isEqualTo(first + 2);
        assertThat(live().path("text").asText()).isEqualTo(ConsoleUser.REVIEW_ALL);
    }

    @Test
    void aColleaguesChangeIsNotOverwrittenUnseen(Page page) {
        page.fill("#draft", STRICTER);
        user.sees("#checked", "rule large changed");
        long theirs = api.policy(Api.NO_RULES);
        page.click("[name=apply]");

        user.sees("#checked", "Version " + theirs + " was applied while you were editing", "rule never removed");
        assertThat(live().path("version").asLong()).isEqualTo(theirs);

        user.submit("[name=over]");
        assertThat(live().path("text").asText()).isEqualTo(STRICTER);
    }

    private static JsonNode live() {
        return ConsoleUser.fromApi("/v1/policy");
    }
}

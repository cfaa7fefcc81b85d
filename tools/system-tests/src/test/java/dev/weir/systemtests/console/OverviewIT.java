package dev.weir.systemtests.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import dev.weir.systemtests.fixture.Stack;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class OverviewIT {
    @RegisterExtension
    final ConsoleUser user = new ConsoleUser();

    @Test
    void showsNewDecisionsAndAnOutageAsTheyCome() {
        Page page = user.page();
        Stack stack = Stack.shared();
        stack.api().policy("rules: [{id: on_trial, when: 'true', then: block, shadow: true}]");
        stack.api().pay();
        user.signInAs("analyst");
        page.mouse().move(0, 0);
        assertThat(page.locator(".chart canvas").count()).isEqualTo(4);
        user.sees(".rules", "on_trial shadow");

        String id = stack.api().pay().path("id").asText();
        user.sees("#live", id);

        stack.pause("redis");
        try {
            user.sees("#live", "Part of Weir is not answering");
            assertThat(page.textContent("#live")).doesNotContain("127.0.0.1");
            user.screenshots("outage");
        } finally {
            stack.resume("redis");
            stack.awaitReady();
        }
        user.sees("#live", id);

        page.route("**/overview/*", Route::abort);
        page.locator("#offline").waitFor();
    }
}

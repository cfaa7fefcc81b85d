package dev.weir.systemtests.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Dialog;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.assertions.LocatorAssertions;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import dev.weir.cli.client.HttpReply;
import dev.weir.cli.client.Service;
import dev.weir.systemtests.browser.Chromium;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Stack;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * Somebody at the shared stack's console, who agrees to every question. A breach of the page's CSP fails the test. A
 * test gets the user's {@link Page} by taking it as a parameter.
 */
final class ConsoleUser implements BeforeEachCallback, AfterEachCallback, ParameterResolver {
    static final String REVIEW_ALL = """
            lists: [block]
            rules:
              - {id: blocked, when: lists.block, then: block}
              - {id: large, when: event.amount >= 10, then: review}
            """;

    private static final double PATIENCE_MILLIS = 20_000;

    private final Chromium chromium = new Chromium();
    private final List<String> breaches = new ArrayList<>();
    private Runnable arrival = () -> {};

    /** Each test then begins under this policy, with the user signed in. */
    static ConsoleUser signedIn(String role, String policy) {
        ConsoleUser user = new ConsoleUser();
        user.arrival = () -> {
            Stack.shared().api().policy(policy);
            user.signInAs(role);
        };
        return user;
    }

    @Override
    public void beforeEach(ExtensionContext test) {
        chromium.beforeEach(test);
        page().setDefaultTimeout(PATIENCE_MILLIS);
        page().onDialog(Dialog::accept);
        page().onConsoleMessage(message -> {
            if (message.text().contains("Content Security Policy")) {
                breaches.add(message.text());
            }
        });
        arrival.run();
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext test) {
        return parameter.getParameter().getType() == Page.class;
    }

    @Override
    public Page resolveParameter(ParameterContext parameter, ExtensionContext test) {
        return page();
    }

    @Override
    public void afterEach(ExtensionContext test) {
        chromium.afterEach(test);
        assertThat(breaches).isEmpty();
    }

    static String url(String path) {
        return Stack.shared().connection().url(Service.ALERT) + path;
    }

    static String encoded(String text) {
        return URLEncoder.encode(text, UTF_8);
    }

    /** Returns the new key. */
    static String issueKey(String name, String role) {
        HttpReply issued = Stack.shared()
                .api()
                .call(Service.ALERT, "POST", "/v1/keys", Api.fields("name", name, "role", role), "admin");
        return Api.expect(201, issued).path("key").asText();
    }

    /** What the API says, to hold the console's word against. */
    static JsonNode fromApi(String path) {
        return Api.expect(200, Stack.shared().api().call(Service.ALERT, "GET", path, null, "admin"));
    }

    Page page() {
        return chromium.page();
    }

    void signInAs(String role) {
        page().navigate(url("/console/sign-in"));
        enterKey(Stack.shared().connection().key(role));
    }

    void enterKey(String key) {
        page().fill("[name=key]", key);
        loading(() -> page().click("main button"));
    }

    /** Takes the page's offer to sign in again, does this in the tab that opens, and waits for the page to learn of it. */
    void signInAgain(Consumer<Page> inTab) {
        sees("#ended:visible", "What you typed is still here");
        Page tab = page().waitForPopup(() -> page().click("#ended button"));
        try {
            inTab.accept(tab);
        } catch (PlaywrightException e) {
            // The page closes the tab, and may do so before the last step there has returned.
            if (!tab.isClosed()) {
                throw e;
            }
        }
        sees("#toast", "You are signed in as");
    }

    /** Returns the page's status. */
    int open(String path) {
        return page().navigate(url("/console" + path)).status();
    }

    /** Does something that loads a page, and waits until that page's scripts have run. */
    void loading(Runnable action) {
        boolean[] loaded = {false};
        Consumer<Page> listener = page -> loaded[0] = true;
        page().onLoad(listener);
        action.run();
        page().waitForCondition(() -> loaded[0]);
        page().offLoad(listener);
    }

    void submit(String button) {
        loading(() -> page().click(button));
    }

    void search(String text) {
        page().fill(".search input", text);
        page().press(".search input", "Enter");
    }

    void sees(String selector, String... texts) {
        for (String text : texts) {
            PlaywrightAssertions.assertThat(page().locator(selector))
                    .containsText(text, new LocatorAssertions.ContainsTextOptions().setTimeout(PATIENCE_MILLIS));
        }
    }

    void screenshots(String name) {
        chromium.screenshots("console-" + name);
    }
}

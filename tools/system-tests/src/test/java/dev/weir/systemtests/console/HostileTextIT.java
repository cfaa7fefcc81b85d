package dev.weir.systemtests.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.weir.model.json.Json;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Stack;
import dev.weir.systemtests.webhooks.Receiver;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Markup, and the syntax of the templates, in every field that a caller or an analyst fills. */
class HostileTextIT {
    private static final String TEXT =
            "'\"></textarea></title><img data-hostile src=x onerror=alert(1)>{frame.user}&amp;/../#";

    @RegisterExtension
    final ConsoleUser user = new ConsoleUser();

    private final String id = Api.fresh("id") + TEXT;
    private final String query = ConsoleUser.encoded(id);
    private final String list = Api.fresh("list");
    private Page page;

    @Test
    void isShownAsTextOnEveryPage() {
        page = user.page();
        Api api = Stack.shared().api();
        String policy = """
                # %s
                lists: [%s]
                features: {recent: {fn: last, n: 2, by: userId, within: 1h}}
                rules:
                  - {id: any, when: 'event.userId != "x" && profile.note != ""', then: review, description: %s}
                  - {id: trial, when: 'event.deviceId != "x"', then: block, shadow: true}
                """.formatted(TEXT, list, Json.text(TEXT));
        api.policy(policy);
        user.signInAs("admin");
        try (Receiver receiver = new Receiver(api, "description", TEXT)) {
            api.profile(id, "note", TEXT, TEXT, 1);
            api.fingerprint(id, 5, "visitorId", TEXT, "version", "<img data-hostile>");
            api.enlist(list, "userId", id, "reason", TEXT);
            api.event("login", "userId", id, "deviceId", TEXT, "transactionId", id);
            api.pay(
                    "id",
                    id,
                    "userId",
                    id,
                    "deviceId",
                    id,
                    "visitorId",
                    id,
                    "cardId",
                    id,
                    "merchantId",
                    id,
                    "email",
                    TEXT + "@example.com",
                    "attributes",
                    Map.of(TEXT, TEXT));
            receiver.awaitLog("delivered", 1);
            shownOn("/webhooks", "/webhooks/endpoint?id=" + receiver.id());
        }

        user.search(id);
        shownIn("#hits");
        user.submit("#hits a >> nth=0");
        page.fill("[name=comment]", TEXT);
        page.check("[name=block][value=cardId]");
        user.submit("[value=fraud]");
        shownIn("#notes", "#why", "#alert blockquote", "#event", ".timeline", "h1");
        assertThat(page.title()).contains(id);

        shownOn(
                "",
                "/alerts?status=all&userId=" + query,
                "/alerts?status=all&by=cardId&cardId=" + query,
                "/alerts?rule=" + query + "&assignee=" + query,
                "/entity?field=userId&value=" + query,
                "/audit",
                "/audit?q=" + query + "&merchantId=" + query,
                "/lists?list=" + list);
        page.fill("#find [name=q]", id);
        page.waitForResponse("**/lists/search", () -> page.click("#find button"));
        shownIn("#entries");
        inThePolicy(policy);
    }

    private void inThePolicy(String policy) {
        user.open("/policy");
        assertThat(page.inputValue("#draft")).isEqualTo(policy);
        PolicyDraft.write(page, policy + "'<img data-hostile>': 1\n");
        user.sees("#checked", "<img data-hostile>");
        PolicyDraft.write(page, policy + "  - {id: all, when: true, then: block}\n# " + TEXT);
        shownIn(".diff");
        page.click("[name=preview]");
        shownIn("#preview");
        page.fill("[name=comment]", TEXT);
        PolicyDraft.applyAnyway(user);
        shownOn("/policy/history");
        user.submit("tbody a >> nth=1");
        shownIn("main");
    }

    private void shownOn(String... paths) {
        for (String path : paths) {
            assertThat(user.open(path)).as(path).isEqualTo(200);
            shownIn("main");
        }
    }

    private void shownIn(String... selectors) {
        for (String selector : selectors) {
            user.sees(selector, TEXT);
        }
        assertThat(page.locator("[data-hostile]").count()).as(page.url()).isZero();
    }
}

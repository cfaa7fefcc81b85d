package dev.weir.systemtests.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.BoundingBox;
import dev.weir.cli.client.Service;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Stack;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** An action takes what its page showed, stops at what it did not, and says what came of it. */
class TruthfulQueueIT {
    private static final String POLICY = ConsoleUser.REVIEW_ALL.replace("[block]", "[block, allow]") + """
              - {id: risky, when: fingerprint.riskScore >= 70, then: review}
              - {id: unseen, when: 'event.amount == 2 && fingerprint.status != "matched"', then: review}
            """;

    @RegisterExtension
    final ConsoleUser user = ConsoleUser.signedIn("analyst", POLICY);

    private final String merchant = Api.fresh("shop");
    private final String shopper = Api.fresh("user");
    private final String queue = "/alerts?merchantId=" + merchant;
    private final Api api = Stack.shared().api();

    @Test
    void anOldPageIsStoppedAndToldWhoDidWhat(Page page) {
        String first = pay();
        String second = pay();

        user.open("/decision?type=transaction&id=" + first);
        asColleague(first, "resolution", "status", "fraud", "comment", "Stolen card");
        page.fill("[name=comment]", "Looks fine");
        page.click("[value=legitimate]");
        user.sees("#alert .result", "admin resolved transaction/" + first + " as fraud", "Stolen card", "stopped");
        user.loading(page::reload);
        assertThat(page.inputValue("[name=comment]")).isEqualTo("Looks fine");
        api.event("chargeback", "transactionId", first);
        page.click("[value=legitimate]");
        user.sees("#alert .result", "an outcome labelled");

        user.open(queue);
        asColleague(second, "assignment", "assignee", "gone");
        String third = pay();
        page.check("#tick-all");
        page.click("[value=assign]");
        user.sees("#queue .result", "admin assigned transaction/" + second + " to gone");
        user.sees("#changes", "out of date", "1 new alert", "admin assigned");
        user.screenshots("outdated");
        for (int width : List.of(360, 1280)) {
            page.setViewportSize(width, 200);
            page.evaluate("scrollTo(0, document.body.scrollHeight)");
            PlaywrightAssertions.assertThat(page.locator("#changes strong")).isInViewport();
        }

        user.loading(() -> page.keyboard().press("r"));
        user.loading(() -> page.selectOption("[name=owner]", "gone"));
        page.setViewportSize(360, 720);
        assertThat(page.innerText("#queue tbody"))
                .contains(second, "open", "gone")
                .doesNotContain(third);
        page.check("#tick-all");
        BoundingBox rows = page.locator("#queue tbody").boundingBox();
        assertThat(page.locator(".docked").boundingBox().y).isGreaterThan(rows.y + rows.height);
        page.setViewportSize(1280, 720);

        user.open(queue + "&by=userId");
        user.sees("#queue tbody", "gone");
        asColleague(third, "resolution", "status", "fraud");
        page.check("[name=group]");
        page.click("button[value=legitimate]");
        user.sees("#queue .result", "admin resolved transaction/" + third + " as fraud");
        assertThat(List.of(first, second, third)).map(this::status).containsExactly("fraud", "open", "fraud");
        assertThat(alert(second).path("assignee").asText()).isEqualTo("gone");
    }

    @Test
    void aMessageSaysWhatHappenedAndAClearedCustomerCanPayAgain(Page page) {
        String device = Api.fresh("device");
        String withDevice = pay("deviceId", device);
        String without = pay();
        asColleague(withDevice, "resolution", "status", "fraud");

        user.open(queue + "&status=all&by=userId");
        page.check("[name=group]");
        page.check("[name=block][value=deviceId]");
        user.submit("button[value=fraud]");
        user.sees(
                "#notes",
                "Resolved 1 alert as fraud",
                "1 alert was resolved as fraud already",
                "1 alert had no device to block",
                device + " is on the list block");
        page.check("[name=group]");
        user.submit("button[value=open]");
        user.sees("#notes", "Reopened 2 alerts", device + " is still on the list block");
        assertThat(List.of(withDevice, without)).map(this::status).containsOnly("open");
        page.check("[name=group]");
        user.submit("button[value=open]");
        assertThat(page.innerText("#notes"))
                .contains("2 alerts were open already")
                .doesNotContain("Reopened");

        String stopped = pay("deviceId", device, "amount", 1);
        user.loading(() -> user.search("transaction/" + stopped));
        user.submit("[value=legitimate]");
        user.sees("#notes", "is still on the list block", "Lift it");
        user.sees("#listed", device, "Lift");
        user.submit("#event a:text-is('" + shopper + "')");
        user.screenshots("customer");
        user.submit("#listed button:text-is('Lift')");
        page.selectOption("#enlist [name=list]", "allow");
        user.submit("#enlist button");
        user.sees("#listed", "allow");
        assertThat(Api.fired(api.pay("merchantId", merchant, "deviceId", device, "amount", 1)))
                .isEmpty();
    }

    @Test
    void anActionTakesOnlyWhatWasShownAndTicked(Page page) throws IOException {
        String seenLate = Api.fresh("device");
        String held = pay("deviceId", seenLate, "amount", 2);
        api.fingerprint(seenLate, 5);
        api.revision(held, 2);
        String ticked = pay();
        String risky = Api.fresh("device");
        String revised = pay("deviceId", risky, "amount", 1);
        user.open(queue);
        api.fingerprint(risky, 90);
        api.revision(revised, 2);

        user.sees("#queue tr:has-text('" + held + "')", "allow", "unseen");
        page.check("[name=everything]");
        user.sees("#extent", "2 alerts");
        user.submit("[value=assign]");
        user.sees("#notes", "Assigned 2 alerts");
        assertThat(alert(revised).has("assignee")).isFalse();

        page.keyboard().press("j");
        page.click("button[value=fraud]");
        user.sees("#queue .result", "tick at least one");
        page.check("[aria-label='Tick " + ticked + "']");
        page.keyboard().press("?");
        page.keyboard().press("f");
        page.keyboard().press("Escape");
        page.fill("[name=comment]", "Asked the buyer");
        user.submit("button[value=comment]");
        user.sees("#ticked", "1 ticked");
        user.loading(() -> page.dblclick("button[value=legitimate]"));
        assertThat(List.of(held, ticked, revised)).map(this::status).containsExactly("open", "legitimate", "open");

        page.fill("[type=datetime-local][name=until]", "2020-01-05T09:30");
        assertThat(Files.readString(
                        page.waitForDownload(() -> page.click("#export")).path()))
                .hasLineCount(1);

        user.open("/decision?type=transaction&id=" + held);
        assertThat(page.innerText("#why"))
                .contains("Revision 1 raised the alert", "unseen")
                .doesNotContain("No rule fired");
    }

    private String pay(Object... fields) {
        Object[] all = Stream.concat(Stream.of("merchantId", merchant, "userId", shopper), Stream.of(fields))
                .toArray();
        return api.pay(all).path("id").asText();
    }

    private void asColleague(String id, String action, Object... body) {
        Api.expect(
                200,
                api.call(
                        Service.ALERT,
                        "POST",
                        "/v1/alerts/transaction/" + id + "/" + action,
                        Api.fields(body),
                        "admin"));
    }

    private static JsonNode alert(String id) {
        return ConsoleUser.fromApi("/v1/alerts/transaction/" + id);
    }

    private String status(String id) {
        return alert(id).path("status").asText();
    }
}

package dev.weir.systemtests.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Page;
import dev.weir.cli.client.Service;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Stack;
import dev.weir.systemtests.webhooks.Receiver;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class WebhookPagesIT {
    @RegisterExtension
    final ConsoleUser user = ConsoleUser.signedIn("admin", ConsoleUser.REVIEW_ALL);

    private final Api api = Stack.shared().api();

    @Test
    void aFailingDeliveryIsShownAsSuchSentAgainAndAudited(Page page) {
        try (Receiver receiver = new Receiver(api)) {
            receiver.answer(message -> Receiver.Answer.of(500));
            String id = api.pay().path("id").asText();
            String webhookId = receiver.awaitLog("failing", 1).get(0).path("id").asText();

            user.open("/webhooks");
            user.sees("tr:has-text('" + receiver.url() + "') .badge.failed", "failing");
            user.open("/webhooks/endpoint?status=failing&id=" + receiver.id());
            user.sees("#deliveries", id, "failing", "HTTP 500");
            user.sees("[aria-label=Status]", "Waiting 0", "Failing 1", "Given up 0");
            user.screenshots("endpoint-failing");
            receiver.answer(message -> Receiver.Answer.of(200));
            user.submit("[value=redeliver]");
            receiver.awaitLog("delivered", 1);
            assertThat(receiver.messages())
                    .extracting(Receiver.Message::webhookId)
                    .containsOnly(webhookId);

            page.evaluate(
                    "addEventListener('pagehide', () => sessionStorage.locked = !!document.querySelector('[inert] [value=test]'))");
            user.submit("[value=test]");
            assertThat(page.evaluate("sessionStorage.locked"))
                    .as("no second click is taken")
                    .isEqualTo("true");
            user.open("/audit?area=webhooks");
            user.sees("tbody", "queued the test msg_", webhookId + " again: decision.created of transaction/" + id);
        }
    }

    @Test
    void anEndpointIsAddedOnceRotatedDisabledAndDeleted(Page page) {
        String merchant = Api.fresh("shop");
        String list = "/v1/webhooks?merchantId=" + merchant;
        user.open("/webhooks?merchantId=" + merchant);
        fillIn(page);
        page.dblclick("#register button");
        String secret = page.textContent("#secret");
        user.sees("#endpoints", "nobody-listens", merchant);
        assertThat(page.locator("#register").count()).isZero();
        user.screenshots("webhook-added");

        user.submit("text=add another");
        fillIn(page);
        page.click("#register button");
        user.sees("#register", "Nothing was added");
        JsonNode endpoints = ConsoleUser.fromApi(list).path("items");
        assertThat(endpoints).hasSize(1);
        String path = "/v1/webhooks/" + endpoints.get(0).path("id").asText();

        user.submit("#endpoints a");
        assertThat(page.content()).doesNotContain(secret);
        user.sees("main", "decision.created", "alert.resolved");
        assertThat(page.getAttribute("[value=rotate]", "hx-confirm")).contains("24 hours");
        page.click("[value=rotate]");
        assertThat(page.textContent("#secret")).startsWith("whsec_").isNotEqualTo(secret);
        user.sees("#overlap", "The previous secret signs each message too");
        user.screenshots("endpoint-rotated");
        user.submit("[value=end-overlap]");
        user.sees("#notes", "no longer signs");
        assertThat(ConsoleUser.fromApi(path).has("previousSecretUntil")).isFalse();

        Api.expect(200, api.call(Service.ALERT, "POST", path + "/rotation", null, "admin"));
        page.click("[value=rotate]");
        user.sees("#outcome", "Nothing was changed: admin has rotated the secret");
        Api.expect(200, api.call(Service.ALERT, "POST", path + "/disable", null, "admin"));
        user.submit("[value=disable]");
        user.sees("main", "was disabled already", "This endpoint is disabled: by admin");
        user.submit("[value=delete]");
        assertThat(ConsoleUser.fromApi(list).path("items")).isEmpty();
        user.open("/audit?area=webhooks");
        user.sees("tbody tr:first-child", "admin", "deleted");
    }

    private static void fillIn(Page page) {
        page.fill("[name=url]", ConsoleUser.url("/nobody-listens"));
        page.check("[value='alert.resolved']");
    }
}

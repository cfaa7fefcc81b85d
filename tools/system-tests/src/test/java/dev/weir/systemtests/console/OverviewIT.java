package dev.weir.systemtests.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import dev.weir.cli.client.Service;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Await;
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

    @Test
    void tellsTheTruthOfOneMerchantAndLeadsToItsRulesAndDecisions(Page page) {
        Stack stack = Stack.shared();
        Api api = stack.api();
        String shop = Api.fresh("shop");
        api.policy("""
                rules:
                  - {id: large, description: A large payment, when: event.amount >= 100, then: block,
                     brake: {above: 90%, within: 5m, atLeast: 1000}}
                  - {id: points, when: 'true', score: 1}
                  - {id: gradual, when: 'true', then: review, rollout: {percent: 0, by: userId}}
                  - {id: broken, when: event.amount / (event.amount - 10) > 5, score: 1}
                """);
        api.call(
                        Service.ALERT,
                        "PUT",
                        "/v1/merchants/" + shop + "/policy",
                        "rules: [{id: large, when: event.amount > 1, score: 1}]",
                        "analyst")
                .json();
        String device = Api.fresh("device");
        api.fingerprint(device, 0);
        String fraud = api.pay("merchantId", shop, "amount", 250, "deviceId", device)
                .path("id")
                .asText();
        api.pay("merchantId", shop, "amount", 100);
        String small = api.pay("merchantId", shop).path("id").asText();
        api.pay("merchantId", shop);
        String elsewhere = api.pay("amount", 999).path("id").asText();
        api.event("chargeback", "transactionId", fraud);
        user.signInAs("analyst");

        stack.pause("join-job");
        try {
            user.open("?minutes=1440&merchantId=" + shop);
            user.sees(".tiles", "25.0%", "0 missing, 3 without a device");
            user.sees("#read", "in steps of 30 minutes");
            assertThat(page.locator("[data-chart]").first().getAttribute("data-chart"))
                    .contains("\"stepSeconds\":1800");
            assertThat(page.textContent("#live")).contains(small).doesNotContain(elsewhere);
            user.submit("#bars a:text-is('points')");
            user.sees("main", small);

            user.open("/rules?merchantId=" + shop);
            user.sees(
                    "[data-rule=large]",
                    "A large payment",
                    "Brakes above 90%",
                    "50.0% to 100.0%",
                    "250.00 USD",
                    "100.00 USD");
            user.sees("[data-rule='" + shop + "/large'] .hits", "4");
            user.sees("[data-rule=gradual]", "Live for 0% by userId", "4 in shadow");
            assertThat(page.innerText("[data-rule=broken] .hits")).isEqualToIgnoringWhitespace("0 2 errors");
            user.screenshots("rules");
            user.submit("[data-rule=large] .what a");
            user.sees("main", fraud);
            assertThat(page.textContent("main")).doesNotContain(small, elsewhere);
            user.open("/rules?merchantId=" + shop);
            page.fill("[name=from]", "2020-01-01");
            page.fill("[name=to]", "2020-01-31");
            user.submit("#period button");
            assertThat(page.innerText("[data-rule='" + shop + "/large'] .hits")).isEqualToIgnoringWhitespace("0");

            // The figures go on changing under the pointer, which is how the warning gets there.
            page.clock().install();
            user.open("?minutes=360&merchantId=" + shop);
            page.hover(".tiles");
            String read = page.getAttribute("#read time", "datetime");
            Await.until("the overview to say that the job is stalled", () -> {
                page.clock().runFor(10_000);
                return page.isVisible("#stall") && !read.equals(page.getAttribute("#read time", "datetime"));
            });
            user.screenshots("stalled");
        } finally {
            stack.resume("join-job");
            stack.awaitReady();
        }
    }
}

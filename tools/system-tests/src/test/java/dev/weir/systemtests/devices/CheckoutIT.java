package dev.weir.systemtests.devices;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.RequestOptions;
import com.microsoft.playwright.options.WaitUntilState;
import dev.weir.cli.client.Connection;
import dev.weir.policy.DefaultPolicy;
import dev.weir.stack.shop.SampleShop;
import dev.weir.systemtests.browser.Chromium;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Stack;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The sample shop, under the default policy. */
class CheckoutIT {
    @RegisterExtension
    final Chromium chromium = new Chromium();

    private Page page;
    private Connection stack;
    private Api api;

    @BeforeEach
    void useTheDefaultPolicy() {
        page = chromium.page();
        stack = Stack.shared().connection();
        api = Stack.shared().api();
        api.policy(DefaultPolicy.text());
    }

    @Test
    void aHeadlessCheckoutIsFlaggedAsAutomation() throws IOException {
        try (SampleShop shop = SampleShop.start(stack, 0)) {
            page.waitForResponse(
                    reply -> reply.status() == 202,
                    () -> page.navigate(shop.url().toString()));
            chromium.screenshots("shop-checkout");
            assertThat(page.content()).doesNotContain(stack.key("gateway"));

            JsonNode decision = pay();

            assertThat(decision.path("verdict").asText()).isNotEqualTo("allow");
            assertThat(decision.at("/fingerprint/riskScore").asInt()).isEqualTo(100);
            assertThat(page.textContent("#flags")).contains("automation", "headless");
            chromium.screenshots("shop-order");
        }
    }

    @Test
    void withTheScriptBlockedThePaymentEndsAsMissing() throws IOException {
        page.route("**/v1/sdk.js", Route::abort);
        try (SampleShop shop = SampleShop.start(stack, 0)) {
            page.navigate(shop.url().toString());

            JsonNode decision = pay();

            assertThat(decision.at("/fingerprint/status").asText()).isEqualTo("missing");
            assertThat(page.textContent("h1")).isEqualTo("Thank you for your order");
        }
    }

    @Test
    void aFingerprintServiceThatNeverAnswersHoldsUpNoCheckout() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
                SampleShop shop = SampleShop.start(withFingerprintsAt(silent.getLocalPort()), 0)) {
            page.navigate(
                    shop.url().toString(), new Page.NavigateOptions().setWaitUntil(WaitUntilState.DOMCONTENTLOADED));

            assertThat(pay().at("/fingerprint/status").asText()).isEqualTo("missing");
        }
    }

    @Test
    void anotherSiteCannotPayThroughTheShop() throws IOException {
        try (SampleShop shop = SampleShop.start(stack, 0)) {
            RequestOptions foreign = RequestOptions.create()
                    .setHeader("Origin", "https://example.org")
                    .setData("item=mug");

            assertThat(page.request().post(shop.url() + "pay", foreign).status())
                    .isEqualTo(403);
        }
    }

    private JsonNode pay() {
        page.fill("[name=email]", Api.fresh("buyer") + "@example.com");
        page.evaluate("card => document.querySelector('option').value = card", Api.fresh("card"));
        page.click("button");
        JsonNode decision = api.latest(page.textContent("#order"));
        page.reload();
        return decision;
    }

    private Connection withFingerprintsAt(int port) {
        Map<String, String> urls = new HashMap<>(stack.urls());
        urls.put("fingerprint", "http://127.0.0.1:" + port);
        return new Connection(urls, stack.keys(), stack.pids(), stack.kafka(), stack.redis());
    }
}

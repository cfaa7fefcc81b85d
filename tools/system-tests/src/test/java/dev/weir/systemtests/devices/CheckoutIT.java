package dev.weir.systemtests.devices;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.RequestOptions;
import com.microsoft.playwright.options.WaitUntilState;
import com.sun.net.httpserver.HttpServer;
import dev.weir.cli.client.Connection;
import dev.weir.cli.client.HttpReply;
import dev.weir.cli.client.Service;
import dev.weir.policy.DefaultPolicy;
import dev.weir.stack.shop.SampleShop;
import dev.weir.systemtests.browser.Chromium;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Stack;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The sample shop, mostly under the default policy. */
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
                SampleShop shop = SampleShop.start(with("fingerprint", silent.getLocalPort()), 0)) {
            page.navigate(
                    shop.url().toString(), new Page.NavigateOptions().setWaitUntil(WaitUntilState.DOMCONTENTLOADED));

            assertThat(pay().at("/fingerprint/status").asText()).isEqualTo("missing");
        }
    }

    @Test
    void anOrderOutlastsAnOutageAndSecondClicksAndThenAsksTheBank() throws IOException {
        api.policy("""
                features: {orders: {fn: count, by: userId, within: 1h}}
                rules: [{id: step_up, when: features.orders == 1, actions: [request_3ds]}]""");
        String buyer = Api.fresh("buyer") + "@example.com";
        AtomicBoolean outage = new AtomicBoolean(true);
        HttpServer relay = relay(outage);
        try (SampleShop shop =
                SampleShop.start(with("ingest", relay.getAddress().getPort()), 0)) {
            page.navigate(shop.url().toString());
            page.fill("[name=email]", buyer);
            String form = (String) page.evaluate("String(new URLSearchParams(new FormData(document.forms[0])))");

            page.click("button");
            assertThat(page.textContent("[role=status]")).contains("You need not pay again");
            String order = page.url();
            assertThat(page.request()
                            .post(shop.url() + "pay", RequestOptions.create().setData(form))
                            .url())
                    .isEqualTo(order);

            outage.set(false);
            page.waitForSelector("[value=passed]");
            chromium.screenshots("shop-challenge");
            page.click("[value=passed]");
            page.waitForSelector("h1:text('Thank you for your order')");

            assertThat(api.pay("userId", buyer).at("/features/orders").asInt()).isEqualTo(2);
        } finally {
            relay.stop(0);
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
        page.waitForSelector("#verdict");
        return api.latest(page.textContent("#order"));
    }

    /** Passes each call on to Weir, but loses the reply while the outage lasts. */
    private HttpServer relay(AtomicBoolean outage) throws IOException {
        HttpServer relay = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        relay.createContext("/", exchange -> {
            byte[] sent = exchange.getRequestBody().readAllBytes();
            String path = exchange.getRequestURI().toString();
            HttpReply reply = api.call(Service.INGEST, exchange.getRequestMethod(), path, sent, "gateway");
            if (!outage.get()) {
                exchange.sendResponseHeaders(reply.status(), 0);
                exchange.getResponseBody().write(reply.body().getBytes(UTF_8));
            }
            exchange.close();
        });
        relay.start();
        return relay;
    }

    private Connection with(String service, int port) {
        Map<String, String> urls = new HashMap<>(stack.urls());
        urls.put(service, "http://127.0.0.1:" + port);
        return new Connection(urls, stack.keys(), stack.pids(), stack.kafka(), stack.redis());
    }
}

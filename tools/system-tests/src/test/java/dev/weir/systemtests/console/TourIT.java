package dev.weir.systemtests.console;

import com.microsoft.playwright.Page;
import dev.weir.policy.DefaultPolicy;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Stack;
import dev.weir.systemtests.webhooks.Receiver;
import java.math.BigDecimal;
import java.util.Map;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Every page, after a little shopping and a card test, fits a wide and a narrow window, light and dark. See target/screenshots. */
class TourIT {
    private static final String POLICY =
            DefaultPolicy.text() + "\n  - {id: large_order, when: event.amount > 150, score: 20, shadow: true}\n";
    /** The picture is a canvas, so only Cytoscape knows where things are. It keeps itself on its container. */
    private static final String OVERLAPS = """
            picture => {
              const boxes = picture._cyreg.cy.nodes().map(node => node.boundingBox());
              const overlap = (a, b) => a !== b && a.x1 < b.x2 && b.x1 < a.x2 && a.y1 < b.y2 && b.y1 < a.y2;
              return boxes.filter(a => boxes.some(b => overlap(a, b))).length;
            }""";

    @RegisterExtension
    final ConsoleUser user = new ConsoleUser();

    private final SoftAssertions pages = new SoftAssertions();
    private final String device = Api.fresh("dev");

    @Test
    void everyPageFits() {
        Page page = user.page();
        Api api = Stack.shared().api();
        long before = api.policy(DefaultPolicy.text());
        api.policy(POLICY);
        user.open("");
        fits("sign-in");
        user.signInAs("admin");
        String flagged;
        try (Receiver receiver = new Receiver(api, "description", "Order service")) {
            receiver.answer(message -> Receiver.Answer.of(message.body().contains("card_testing") ? 503 : 200));
            flagged = play(api);
            visit("webhooks", "/webhooks");
            visit("endpoint", "/webhooks/endpoint?id=" + receiver.id());
        }
        visit("overview", "?minutes=15");
        visit("groups", "/alerts?by=deviceId");
        visit("alerts", "/alerts");
        page.keyboard().press("?");
        fits("keyboard");
        visit("empty", "/alerts?userId=nobody");
        user.open("/decision?type=transaction&id=" + flagged);
        page.fill("[name=comment]", "Small amounts, and a new card each time");
        page.check("[name=block][value=deviceId]");
        user.submit("[value=fraud]");
        fits("decision");
        visit("entity", "/entity?field=deviceId&value=" + device);
        pages.assertThat(page.evalOnSelector("#queue .scroll", "table => table.scrollWidth - table.clientWidth"))
                .as("the pixels of an entity's table that are cut off")
                .isEqualTo(0);
        visit("lists", "/lists");
        visit("history", "/policy/history");
        visit("version", "/policy/history/version?number=" + before);
        visit("audit", "/audit");
        visit("day", "?minutes=1440");
        visit("all-decisions", "/decisions");
        visit("default-rules", "/rules");
        visit("card-tester-ring", "/ring?field=deviceId&value=" + device);
        pages.assertThat(page.evalOnSelector("#picture", OVERLAPS))
                .as("the ring's overlapping entities")
                .isEqualTo(0);
        visit("card-tester-data", "/subject?field=deviceId&value=" + device);
        visit("no-models", "/models");
        visit("merchants", "/policy/merchants");
        visit("keys", "/keys");
        page.fill("#issue [name=name]", Api.fresh("clerk"));
        page.fill("#issue [name=merchants]", "shop-a\nshop-b");
        page.click("#issue button");
        user.sees("#secret", "weir_viewer");
        fits("key-issued");
        pages.assertThat(user.open("/nothing")).isEqualTo(404);
        fits("error");
        user.open("/policy");
        PolicyDraft.write(page, POLICY.replace("by: cardId", "by: card"));
        user.sees("#checked", "problem");
        page.click("[data-line]");
        fits("policy-problem");
        PolicyDraft.write(page, POLICY.replace("device_cards_10m >= 8", "device_cards_10m >= 5"));
        user.sees("#checked", "rule card_testing changed");
        page.click("[name=preview]");
        user.sees("#preview", "would change");
        fits("policy");
        pages.assertAll();
    }

    /** Returns a payment whose fingerprint came after it. */
    private String play(Api api) {
        for (int i = 0; i < 48; i++) {
            String shopper = Api.fresh("dev");
            api.fingerprint(shopper, i % 8 == 0 ? 80 : 5);
            api.pay(
                    "amount",
                    BigDecimal.valueOf(1299 + i * 3700L % 21_000, 2),
                    "currency",
                    "EUR",
                    "userId",
                    Api.fresh("user"),
                    "deviceId",
                    shopper,
                    "cardId",
                    Api.fresh("tok"),
                    "ip",
                    "198.51.100." + (100 + i));
            if (i % 4 == 0) {
                testCard(api);
            }
        }
        String last = testCard(api);
        api.fingerprint(device, 90, "version", "1.0.0", "signals", Map.of("webdriver", true));
        return last;
    }

    private String testCard(Api api) {
        return api.pay(
                        "amount",
                        "1.00",
                        "currency",
                        "EUR",
                        "deviceId",
                        device,
                        "cardId",
                        Api.fresh("tok"),
                        "bin",
                        "400005",
                        "ip",
                        "192.0.2.66",
                        "email",
                        "guest@example.net",
                        "attributes",
                        Map.of("channel", "web"))
                .path("id")
                .asText();
    }

    private void visit(String name, String path) {
        pages.assertThat(user.open(path)).as(path).isEqualTo(200);
        fits(name);
    }

    private void fits(String name) {
        pages.check(() -> user.screenshots(name));
    }
}

package dev.weir.systemtests.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Page;
import dev.weir.policy.DefaultPolicy;
import dev.weir.stack.shop.SampleShop;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Stack;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class QueueIT {
    @RegisterExtension
    final ConsoleUser user = ConsoleUser.signedIn("analyst", ConsoleUser.REVIEW_ALL);

    private final String merchant = Api.fresh("shop");
    private final Api api = Stack.shared().api();

    @Test
    void aHeadlessCheckoutIsFlaggedAndItsAlertIsResolvedWithABlock(Page page) throws IOException {
        api.policy(DefaultPolicy.text());
        String order;
        try (SampleShop shop = SampleShop.start(Stack.shared().connection(), 0)) {
            page.waitForResponse(
                    reply -> reply.status() == 202,
                    () -> page.navigate(shop.url().toString()));
            page.fill("[name=email]", Api.fresh("buyer") + "@example.com");
            page.click("button");
            order = page.textContent("#order");
        }
        String device = api.latest(order).at("/event/deviceId").asText();

        user.open("/alerts?rule=risky_device");
        user.submit("a:text-is('" + order + "')");
        user.sees("#why", "risky_device", "fingerprint.riskScore");
        user.sees(".timeline", "automation", "headless");
        page.fill("[name=comment]", "A script");
        page.check("[name=block][value=deviceId]");
        user.submit("[value=fraud]");

        user.sees("#notes", "Resolved 1 alert as fraud", "Device " + device + " is on the list block until");
        user.sees("#alert", "analyst marked it fraud", "A script");
        assertThat(status(order)).isEqualTo("fraud");
        assertThat(Api.fired(api.pay("deviceId", device))).contains("blocked");
    }

    @Test
    void anAllowedPaymentShowsItsOutcomesAndCanBeLabelled() {
        String id = api.pay("amount", 1, "entities", Api.fields("phone", merchant))
                .path("id")
                .asText();
        api.event("fraud_report", "transactionId", id);

        user.open("/decision?type=transaction&id=" + id);
        user.sees("#label", "fraud");
        user.sees("#event", "phone", merchant);
        user.submit("#outcomes a");
        user.submit("#event a:text-is('" + id + "')");
        user.submit("[value=legitimate]");

        user.sees("#notes", "Resolved 1 event as legitimate");
        user.sees("#label", "legitimate");
        user.screenshots("labelled");
    }

    @Test
    void alertsAreResolvedFromTheKeyboard(Page page) {
        List<String> ids =
                Stream.generate(() -> flagged("ip", "198.51.100.7")).limit(4).toList();
        user.open("/alerts?merchantId=" + merchant);

        press("j", "j", "x");
        user.loading(() -> press("l"));
        user.sees(".cursor", ids.get(1));
        press("x", "j", "x", "c");
        page.keyboard().type("fake login");
        press("Escape");
        user.loading(() -> press("f"));
        user.sees("#notes", "Resolved 2 alerts as fraud");
        press("x");
        page.fill("[name=comment]", "mine");
        press("Escape");
        user.loading(() -> press("a"));
        user.loading(() -> press("Enter"));

        user.sees("#alert", "assigned to analyst", "mine");
        assertThat(ids).map(this::status).containsExactly("fraud", "fraud", "legitimate", "open");
        assertThat(alert(ids.get(0)).at("/activity/0/comment").asText()).isEqualTo("fake login");
    }

    @Test
    void aGroupIsResolvedWholeAndALongerBlockIsKept(Page page) {
        String device = Api.fresh("device");
        api.pay("deviceId", device, "amount", 4.5);
        api.pay("deviceId", device, "amount", 3);
        List<String> attack =
                Stream.generate(() -> flagged("deviceId", device)).limit(3).toList();
        String other = flagged("deviceId", Api.fresh("device"));
        api.enlist("block", "deviceId", device);
        user.open("/alerts?merchantId=" + merchant);
        user.loading(() -> page.selectOption("select[name=by]", "deviceId"));
        String unseen = flagged("deviceId", device);

        page.check("[name=group][value=" + device + "]");
        page.check("[name=block][value=deviceId]");
        page.selectOption("[name=for]", "1h");
        user.submit("[value=fraud]");

        user.sees(
                "#notes", "Resolved 3 alerts", "for ever. That entry is kept", "Already allowed: 2 payments, 7.50 USD");
        assertThat(attack).map(this::status).containsOnly("fraud");
        assertThat(List.of(other, unseen)).map(this::status).containsOnly("open");
        user.submit("#notes a");
        user.sees("#allowed", "7.50 USD");
        user.sees("#listed", "for ever");
    }

    @Test
    void allThatMatchAreResolvedBeyondThePageAndExported(Page page) throws IOException {
        IntStream.range(0, 52).parallel().forEach(i -> flagged("userId", "=1+" + i));
        user.open("/alerts?merchantId=" + merchant);
        user.submit("[rel=next]");
        assertThat(page.locator("#queue tbody tr").count()).isEqualTo(2);
        String csv = Files.readString(
                page.waitForDownload(() -> page.click("text=Export CSV")).path());

        page.click("button[value=legitimate]");
        user.sees("#queue .result", "must be chosen first");
        page.check("[name=everything]");
        user.submit("button[value=legitimate]");

        user.sees("main", "Resolved 52 alerts as legitimate", "No alert matches");
        assertThat(csv).hasLineCount(53).contains("'=1+51");
    }

    @Test
    void filtersAddUpAndSurviveEachOther(Page page) {
        String id = flagged("ip", "198.51.100.8");
        user.open("/alerts?merchantId=" + merchant);
        page.fill("[type=datetime-local][name=from]", "2020-01-04T09:30");
        user.loading(() -> page.selectOption("[name=owner]", "(nobody)"));
        user.loading(() -> page.selectOption("select[name=rule]", "large"));

        assertThat(page.url()).contains(merchant, "unassigned=true", "rule=large", "from=2020-01-04T09%3A30%3A00.000Z");
        page.check("#tick-all");
        page.fill("[name=comment]", "Asked the buyer");
        user.submit("button[value=comment]");
        user.sees("#queue", id, "1 comment");

        page.fill("[type=datetime-local][name=until]", "2020-01-05T09:30");
        user.submit("button:text-is('Filter')");
        user.sees("main", "No alert matches");
    }

    @Test
    void aCardNumberReachesNoAddressPageOrLog(Page page) throws IOException {
        String id = flagged("cardId", "4000056655665556");
        List<String> seen = new ArrayList<>();
        page.onRequest(request -> seen.add(request.url()));

        user.loading(() -> user.search("4000 0566 5566 5556"));
        user.sees("main", "Card card_", id);
        seen.add(page.content());
        user.open("/alerts");
        page.fill(".filters [name=value]", "4000056655665556");
        page.click("button:text-is('Filter')");
        user.sees(".filters", "for a card number, choose Card");
        page.selectOption(".filters [name=field]", "cardId");
        user.submit("button:text-is('Filter')");
        user.sees("#queue", id);
        seen.add(page.content());
        user.search("4000056655665557");
        user.sees("#hits", "No event");
        seen.add(Files.readString(Stack.shared().dir().resolve("logs/alert-service.log")));

        assertThat(String.join("\n", seen)).doesNotContain("400005665566555", "5566 5556", "5566+5556", "5566%205556");
    }

    private String flagged(String field, String value) {
        return api.pay("merchantId", merchant, field, value).path("id").asText();
    }

    private JsonNode alert(String id) {
        return ConsoleUser.fromApi("/v1/alerts/transaction/" + id);
    }

    private String status(String id) {
        return alert(id).path("status").asText();
    }

    private void press(String... keys) {
        Stream.of(keys).forEach(user.page().keyboard()::press);
    }
}

package dev.weir.systemtests.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.weir.cli.client.Service;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Stack;
import dev.weir.systemtests.webhooks.Receiver;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class AuditPageIT {
    @RegisterExtension
    final ConsoleUser user = ConsoleUser.signedIn("admin", ConsoleUser.REVIEW_ALL);

    private final Api api = Stack.shared().api();

    @Test
    void eachChangeHasItsOwnTrueLineAndIsFoundByValueAndDate(Page page) {
        String list = Api.fresh("list");
        String value = Api.fresh("user");
        api.enlist(list, "userId", value, "reason", "Card 5555-5555-5555-4444");
        api.enlist(list, "userId", value, "validUntil", Instant.now().toString());
        for (String feed : List.of("45.60.1.1\n45.60.1.2", "45.60.2.1\n45.60.2.2\n45.60.2.3")) {
            user.open("/lists?list=" + list);
            page.fill("#feed", feed);
            user.submit("#import button");
        }

        assertThat(found(list))
                .satisfiesExactly(
                        line -> assertThat(line).contains("list.imported", "45.60.2.", "× 3"),
                        line -> assertThat(line).contains("list.imported", "45.60.1.", "× 2"),
                        line -> assertThat(line).contains("list.expired", value),
                        line -> assertThat(line).contains("list.written", "Card [card ****4444]"));
        assertThat(found(value)).hasSize(2);
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        page.fill("[name=from]", today.minusDays(1).toString());
        page.fill("[name=to]", today.toString());
        user.submit("main >> text=Search");
        assertThat(page.locator("#lines tbody tr").count()).isEqualTo(2);
        page.fill("[name=from]", today.plusDays(1).toString());
        page.fill("[name=to]", "");
        user.submit("main >> text=Search");
        user.sees(".empty", "No such change");

        String rule = Api.fresh("rule");
        api.policy(ConsoleUser.REVIEW_ALL + "  - {id: " + rule + ", when: 'false', then: block}\n");
        assertThat(found(rule)).singleElement().asString().contains("policy.applied", "rule " + rule + " added");

        try (Receiver receiver = new Receiver(api)) {
            String endpoint = "/v1/webhooks/" + receiver.id();
            String delivery = Api.expect(202, api.call(Service.ALERT, "POST", endpoint + "/test", null, "admin"))
                    .path("id")
                    .asText();
            String again = endpoint + "/deliveries/" + delivery + "/redelivery";
            Api.expect(202, api.call(Service.ALERT, "POST", again, null, "admin"));
            assertThat(found(receiver.id()))
                    .satisfiesExactly(
                            line -> assertThat(line).contains("webhook.redelivered"),
                            line -> assertThat(line).contains("webhook.tested"),
                            line -> assertThat(line).contains("webhook.registered"));
        }
    }

    private List<String> found(String text) {
        user.open("/audit");
        user.page().fill("main [name=q]", text);
        user.submit("main >> text=Search");
        return user.page().locator("#lines tbody tr").allTextContents();
    }
}

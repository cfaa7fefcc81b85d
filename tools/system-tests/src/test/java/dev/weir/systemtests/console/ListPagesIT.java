package dev.weir.systemtests.console;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.FilePayload;
import dev.weir.cli.client.Service;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Stack;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ListPagesIT {
    private final String list = Api.fresh("list");

    @RegisterExtension
    final ConsoleUser user = ConsoleUser.signedIn(
            "analyst", "{lists: [%s], rules: [{id: listed, when: lists.%s, then: block}]}".formatted(list, list));

    private final Api api = Stack.shared().api();

    @BeforeEach
    void openTheList() {
        user.open("/lists?list=" + list);
    }

    @Test
    void aRangeIsAddedFoundExpiredAndRemoved(Page page) {
        page.selectOption("#add [name=field]", "ip");
        page.fill("#add [name=value]", "203.0.113.0/33");
        page.click("#add button");
        user.sees("#add", "must be an IP address or a CIDR range");
        page.fill("#add [name=value]", "203.0.113.0/24");
        user.submit("#add button");
        assertThat(Api.fired(api.pay("ip", "203.0.113.9"))).containsExactly("listed");

        find("203.0.114.9");
        user.sees("#entries", "No entry");
        find("203.0.113.9");
        user.submit("button:text-is('Expire')");
        assertThat(Api.fired(api.pay("ip", "203.0.113.9"))).isEmpty();

        user.submit("button:text-is('Remove')");
        user.sees("#entries", "This list is empty");
    }

    @Test
    void anOldPageUndoesNobodysWorkAndClaimsNothing(Page page) {
        String entries = "/v1/lists/" + list + "/entries";
        api.enlist(list, "userId", "renewed", "validUntil", "2020-01-01T00:00:00Z");
        api.enlist(list, "userId", "gone", "validUntil", "2020-01-01T00:00:00Z");
        api.enlist(list, "userId", "extended", "validUntil", "2090-01-01T00:00:00Z");
        openTheList();

        Map<String, Object> renewal = Api.fields("field", "userId", "value", "renewed", "reason", "Back again");
        Api.expect(200, api.call(Service.ALERT, "POST", entries, renewal, "admin"));
        user.submit("tr:has-text('renewed') button:text-is('Remove')");
        user.sees("#notes", "Nothing was changed", "was listed for ever by admin at", "Back again");

        api.enlist(list, "userId", "extended");
        user.submit("tr:has-text('extended') button:text-is('Expire')");
        user.sees("#notes", "Nothing was changed", "by analyst");

        Api.expect(200, api.call(Service.ALERT, "DELETE", entries + "?field=userId&value=gone", null, "admin"));
        user.submit("tr:has-text('gone') button:text-is('Remove')");
        user.sees("#notes", "Nothing was changed", "was no longer on the list");
        assertThat(page.textContent("#notes")).doesNotContain("removed");
        assertThat(ConsoleUser.fromApi(entries).findValuesAsText("value")).containsExactly("extended", "renewed");
        assertThat(ConsoleUser.fromApi(entries).findValues("validUntil")).isEmpty();
    }

    @Test
    void anEntryIsGivenAnEndDateAndKeepsItsReason(Page page) {
        Supplier<JsonNode> entry =
                () -> ConsoleUser.fromApi("/v1/lists/" + list + "/entries").at("/items/0");
        api.enlist(list, "userId", "ada", "validUntil", "2090-01-01T00:00:00Z", "reason", "Stolen card");
        page.selectOption("#add [name=field]", "userId");
        page.fill("#add [name=value]", "ada");
        page.fill("#add [name=until]", "2020-01-01T00:00");
        page.click("#add button");
        user.sees("#add", "must lie in the future");
        page.fill("#add [name=until]", "2091-02-03T04:05");
        user.submit("#add button");
        assertThat(entry.get().path("validUntil").asText()).isEqualTo("2091-02-03T04:05:00.000Z");

        page.click("text=End date…");
        page.fill("#entries [name=until]", "2080-01-01T00:00");
        user.screenshots("list-end-date");
        user.submit("#entries button:text-is('Save')");
        assertThat(entry.get().path("validUntil").asText()).isEqualTo("2080-01-01T00:00:00.000Z");
        assertThat(entry.get().path("reason").asText()).isEqualTo("Stolen card");
    }

    @Test
    void aMerchantsStaffSeeAndChangeOnlyItsEntries(Page page) {
        String mine = Api.fresh("shop");
        api.enlist(list, "userId", "user-of-all");
        api.enlist(list, "userId", "user-of-another", "merchantId", "another");
        user.open("/lists?merchantId=another&list=" + list);
        assertThat(page.textContent("#entries")).contains("user-of-another").doesNotContain("user-of-all");

        signInAs("reviewer", mine);
        user.sees("#entries", "This list is empty");
        page.selectOption("#import [name=field]", "userId");
        page.fill("#feed", "user-1001");
        user.submit("#import button");
        assertThat(Api.fired(api.pay("userId", "user-1001", "merchantId", mine)))
                .containsExactly("listed");
        assertThat(Api.fired(api.pay("userId", "user-1001", "merchantId", "another")))
                .isEmpty();
        page.waitForResponse("**/lists/search", () -> find("user-"));
        user.sees("#entries", "user-1001", "only at " + mine);
        assertThat(page.content()).doesNotContain("user-of-");

        signInAs("viewer", mine);
        user.sees("#entries", "user-1001");
        assertThat(page.locator("#add, #import, #entries button").count()).isZero();
    }

    @Test
    void anOwnEntityAndAnyTextAreListedAndFound(Page page) {
        page.selectOption("#add [name=field]", "entities.");
        page.fill("#add [name=entity]", "shipTo");
        page.fill("#add [name=value]", "1 Main St, #4");
        user.submit("#add button");
        assertThat(Api.fired(api.pay("entities", Map.of("shipTo", "1 Main St, #4"))))
                .containsExactly("listed");

        page.selectOption("#import [name=field]", "value");
        choose("1 Elm St; rear\n01067\n".getBytes(UTF_8));
        user.submit("#import button");
        find("1 ");
        page.waitForCondition(() -> !page.textContent("#entries").contains("01067"));
        user.sees("#entries", "1 Main St, #4", "1 Elm St; rear");
    }

    @Test
    void aFeedIsImportedAsASpreadsheetSavesIt() {
        api.enlist(list, "ip", "198.51.100.1", "reason", "by hand");
        choose("ip;note\r\n198.51.100.1;a\r\n198.51.100.2;b\r\n10.0.0.0/8;c\r\nnonsense\r\n".getBytes(UTF_16));
        user.submit("#import button");

        user.sees("#notes", "1 written, 0 unchanged, 1 kept", "1 unreadable, 1 private", "line 5 skipped");
        user.sees("#entries", "by hand", "198.51.100.2");
    }

    @Test
    void aFeedOfRangesTakesItsColumns(Page page) {
        choose("198.51.100.0\t198.51.100.127\n".getBytes(UTF_8));
        page.click("#import button");
        user.sees("#import", "as in 1..2");

        page.fill("#import [name=column]", "1..2");
        user.submit("#import button");
        user.sees("#entries", "198.51.100.0/25");
    }

    @Test
    void aLongFeedIsImportedWhole(Page page) {
        page.selectOption("#import [name=field]", "userId");
        choose(IntStream.range(0, 2_500)
                .mapToObj(i -> list + i + "\n")
                .collect(Collectors.joining())
                .getBytes(UTF_8));
        user.submit("#import button");

        user.sees("#notes", "2,500 written");
        assertThat(Api.fired(api.pay("userId", list + 2_499))).containsExactly("listed");
    }

    @Test
    void aFeedInAnotherEncodingIsRefused(Page page) {
        page.selectOption("#import [name=field]", "userId");
        choose("müller\n".getBytes(ISO_8859_1));
        page.click("#import button");

        user.sees("#import", "save it as UTF-8");
    }

    private void signInAs(String role, String merchantId) {
        Map<String, Object> key = Api.fields("name", Api.fresh(role), "role", role, "merchants", List.of(merchantId));
        user.page().context().clearCookies();
        user.open("/sign-in");
        user.enterKey(Api.expect(201, api.call(Service.ALERT, "POST", "/v1/keys", key, "admin"))
                .path("key")
                .asText());
        openTheList();
    }

    private void choose(byte[] file) {
        user.page().setInputFiles("#import [type=file]", new FilePayload("feed.csv", "text/csv", file));
        user.page().waitForCondition(() -> !user.page().inputValue("#feed").isEmpty());
    }

    private void find(String text) {
        user.page().fill("#find [name=q]", text);
        user.page().click("#find button");
    }
}

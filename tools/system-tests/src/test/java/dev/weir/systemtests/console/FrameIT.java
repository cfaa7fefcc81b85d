package dev.weir.systemtests.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Stack;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What all pages share: roles, the merchant chooser, messages, and the way back from an ended sign-in. */
class FrameIT {
    @RegisterExtension
    final ConsoleUser user = ConsoleUser.signedIn("admin", ConsoleUser.REVIEW_ALL);

    private final Api api = Stack.shared().api();

    @Test
    void anAdminIssuesAMerchantsKeyAndRevokesIt(Page page) {
        String name = Api.fresh("clerk");
        String shop = Api.fresh("shop");
        user.open("/keys");
        page.fill("#issue [name=name]", name);
        page.click("#issue button");
        user.sees("#issue .problem", "Merchants must be named");
        page.fill("#issue [name=merchants]", shop);
        page.click("#issue button");
        String secret = page.textContent("#secret");
        user.submit("text=Back to the keys");
        user.sees("tr:has-text('" + name + "')", "viewer", shop);
        assertThat(page.content()).doesNotContain(secret);

        user.open("/sign-in");
        user.enterKey(secret);
        assertThat(page.textContent(".top nav")).contains("Alerts", "Audit").doesNotContain("Keys", "Models");
        user.sees("#merchant", shop);
        user.open("/audit");
        assertThat(page.locator("#lines tbody tr").allTextContents())
                .singleElement()
                .asString()
                .contains("key.issued", name);
        assertThat(user.open("/keys")).isEqualTo(403);
        user.sees("main", "This needs the role admin.");

        user.signInAs("admin");
        user.open("/keys");
        user.submit("[aria-label='Revoke " + name + "']");
        user.sees("#notes", "The key " + name + " is revoked.");
        user.open("/sign-in");
        user.enterKey(secret);
        user.sees(".problem", "not a live key");
    }

    @Test
    void theChosenMerchantIsKeptFromPageToPage(Page page) {
        String shop = Api.fresh("shop");
        String own = api.pay("merchantId", shop).path("id").asText();
        String other = api.pay("merchantId", Api.fresh("shop")).path("id").asText();
        user.open("/audit");
        page.fill("#merchant", shop);
        user.loading(() -> page.press("#merchant", "Enter"));

        user.submit(".top nav >> text=Alerts");
        assertThat(page.content()).contains(own).doesNotContain(other);
        user.submit("main a[href*='id=" + own + "'] >> nth=0");
        user.submit(".top nav >> text=Lists");
        page.fill(".search [name=q]", own);
        user.loading(() -> page.press(".search [name=q]", "Enter"));
        user.sees("main", own);
        assertThat(page.inputValue("#merchant")).isEqualTo(shop);

        page.fill("#merchant", "");
        user.loading(() -> page.press("#merchant", "Enter"));
        assertThat(page.url()).doesNotContain(shop);
    }

    @Test
    void aCommentOutlivesTheSignInAndItsCardNumberIsMasked(Page page) {
        String id = api.pay().path("id").asText();
        user.open("/decision?type=transaction&id=" + id);
        page.fill("[name=comment]", "Paid with 4111 1111 1111 1111");
        page.context().clearCookies();

        page.click("[value=fraud]");
        page.waitForSelector("#ended");
        user.screenshots("sign-in-ended");
        user.signInAgain(tab -> {
            tab.fill("[name=key]", Stack.shared().connection().key("analyst"));
            tab.press("[name=key]", "Enter");
        });
        user.sees("#toast", "You are signed in as analyst. Now send your change again.");
        user.submit("[value=fraud]");

        user.sees("main", "Paid with [card ****1111]");
        assertThat(ConsoleUser.fromApi("/v1/audit?actor=analyst&q=transaction/" + id)
                        .at("/items/0/summary")
                        .asText())
                .isEqualTo("fraud: Paid with [card ****1111]");
    }

    @Test
    void aMessageCallsAFieldWhatThePageCallsIt(Page page) {
        user.open("/audit");
        user.search(" ");
        user.sees("#hits", "The text to search for is required.");

        page.fill("[name=from]", "2027-01-05");
        page.fill("[name=to]", "2027-01-04");
        page.click("main >> text=Search");
        user.sees(".result", "Last day must not be before the first day.");
    }
}

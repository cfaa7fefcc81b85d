package dev.weir.systemtests.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.APIResponse;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.Cookie;
import com.microsoft.playwright.options.RequestOptions;
import com.microsoft.playwright.options.SameSiteAttribute;
import dev.weir.cli.client.Connection;
import dev.weir.systemtests.fixture.Stack;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SignInIT {

    private static final List<String> ACTIONS = List.of(
            "/sign-out",
            "/search",
            "/alerts/filter",
            "/alerts/action",
            "/lists/search",
            "/lists/import",
            "/lists/entry/add",
            "/lists/entry/expire",
            "/lists/entry/remove",
            "/policy",
            "/policy/history/rollback",
            "/webhooks",
            "/webhooks/endpoint",
            "/keys",
            "/keys/revoke",
            "/audit/filter");

    @RegisterExtension
    final ConsoleUser user = new ConsoleUser();

    private Page page;
    private Connection stack;

    @BeforeEach
    void find() {
        page = user.page();
        stack = Stack.shared().connection();
    }

    @Test
    void onlyPeoplesKeysSignInAndTheCookieHoldsNoKey() {
        user.open("/alerts?status=fraud");
        for (String key : List.of("wrong", stack.key("gateway"), stack.key("sdk"))) {
            user.enterKey(key);
            user.sees(".problem", "not a live key");
        }
        user.enterKey(stack.key("analyst"));

        assertThat(page.url()).endsWith("/console/alerts?status=fraud");
        Cookie cookie = page.context().cookies().get(0);
        assertThat(cookie.httpOnly).isTrue();
        assertThat(cookie.sameSite).isEqualTo(SameSiteAttribute.LAX);
        assertThat(cookie.value).doesNotContain(stack.key("analyst"));
        assertThat(page.content()).doesNotContain(cookie.value);
    }

    @Test
    void signingInNeverLeadsToAnotherSite() {
        user.open("/sign-in");
        page.locator("[name=next]").evaluate("field => field.value = '//localhost:' + location.port + '/q/health'");
        user.enterKey(stack.key("analyst"));

        assertThat(page.url()).isEqualTo(ConsoleUser.url("/console"));
    }

    @Test
    void aCopyOfTheCookieIsWorthlessAfterSigningOut() {
        user.signInAs("analyst");
        List<Cookie> copy = page.context().cookies();
        user.submit("text=Sign out");
        page.context().addCookies(copy);

        user.open("");
        user.sees("h1", "Sign in");
    }

    @Test
    void everyActionNeedsTheTokenAndTheConsolesOwnOrigin() {
        user.signInAs("admin");
        String token = csrfToken();

        for (String path : ACTIONS) {
            assertThat(post(path, Map.of()).status()).as(path).isEqualTo(403);
            assertThat(post(path, Map.of("Weir-CSRF", "0".repeat(token.length())))
                            .status())
                    .as(path)
                    .isEqualTo(403);
            assertThat(post(path, Map.of("Weir-CSRF", token, "Sec-Fetch-Site", "same-site"))
                            .status())
                    .as(path)
                    .isEqualTo(403);
        }

        assertThat(page.request().get(ConsoleUser.url("/v1/alerts")).status())
                .as("the cookie on the API")
                .isEqualTo(401);
    }

    @Test
    void badInputIsRefusedInWords() {
        user.signInAs("admin");
        Map<String, String> headers = Map.of("Weir-CSRF", csrfToken());

        for (String path : List.of(
                "/search",
                "/alerts/action",
                "/lists/import",
                "/lists/entry/add",
                "/keys",
                "/policy/history/rollback",
                "/webhooks",
                "/webhooks/endpoint")) {
            assertThat(post(path, headers).text()).as(path).contains("is required");
        }
        for (String path : List.of(
                "?minutes=0",
                "/alerts?status=x",
                "/alerts?from=x",
                "/alerts?after=*",
                "/alerts?by=x",
                "/entity?field=ip&value=x",
                "/lists?list=1",
                "/audit?area=x",
                "/policy/history?after=eA")) {
            assertThat(user.open(path)).as(path).isEqualTo(422);
            user.sees("main", " must be ");
        }
        APIResponse garbled = page.request().get(ConsoleUser.url("/console/alerts?rule=%zz"));
        assertThat(garbled.status()).isEqualTo(400);
        for (String path : List.of(
                "/nothing",
                "/decision?type=login&id=none",
                "/policy/history/version?number=0",
                "/webhooks/endpoint?id=x")) {
            assertThat(user.open(path)).as(path).isEqualTo(404);
            user.sees("h1", "Not found");
        }
    }

    @Test
    void webhooksAreForAdmins() {
        user.signInAs("analyst");

        assertThat(page.textContent(".top nav")).doesNotContain("Webhooks");
        assertThat(post("/webhooks", Map.of("Weir-CSRF", csrfToken())).text()).contains("needs the role admin");
        assertThat(user.open("/webhooks")).isEqualTo(403);
    }

    private String csrfToken() {
        return (String) page.evaluate("JSON.parse(document.body.getAttribute('hx-headers'))['Weir-CSRF']");
    }

    private APIResponse post(String path, Map<String, String> headers) {
        RequestOptions options = RequestOptions.create()
                .setMaxRedirects(0)
                .setHeader("Content-Type", "application/x-www-form-urlencoded");
        headers.forEach(options::setHeader);
        return page.request().post(ConsoleUser.url("/console" + path), options);
    }
}

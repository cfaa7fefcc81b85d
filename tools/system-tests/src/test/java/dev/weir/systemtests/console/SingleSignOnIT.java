package dev.weir.systemtests.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Page;
import dev.weir.cli.client.Service;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.ExtraService;
import dev.weir.systemtests.fixture.Stack;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Keycloak, and two instances behind HTTPS, so that a sign-in ends on another instance than it began on. */
@EnabledIfSystemProperty(named = "weir.keycloak", matches = "true", disabledReason = "it runs with -Dweir.keycloak")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SingleSignOnIT {
    private static final List<ExtraService> INSTANCES = new ArrayList<>();

    private static HttpsProxy proxy;
    private static Keycloak keycloak;

    @RegisterExtension
    final ConsoleUser user = new ConsoleUser();

    private final Api api = Stack.shared().api();

    @BeforeAll
    static void start() throws Exception {
        Stack.shared().api().policy(ConsoleUser.REVIEW_ALL);
        proxy = new HttpsProxy();
        keycloak = new Keycloak(proxy.url());
        for (int i = 0; i < 2; i++) {
            INSTANCES.add(new ExtraService(Stack.shared(), Service.ALERT, keycloak.settings()));
        }
        INSTANCES.forEach(ExtraService::awaitReady);
        proxy.balance(INSTANCES.get(0).url(), INSTANCES.get(1).url());
        keycloak.awaitReady();
    }

    @AfterAll
    static void stop() {
        INSTANCES.forEach(ExtraService::close);
        if (keycloak != null) {
            keycloak.close();
        }
        if (proxy != null) {
            proxy.close();
        }
    }

    @Test
    void claimsGiveTheRoleAndTheMerchantsAndTheAuditLogNamesThePerson(Page page) {
        String own = api.pay("merchantId", "shop-a").path("id").asText();
        String other = api.pay("merchantId", "shop-c").path("id").asText();

        page.navigate(decision(own));
        user.screenshots("sign-in-provider");
        signInAs("reviewer");

        assertThat(page.url()).isEqualTo(decision(own));
        user.sees("#user", "sso:reviewer@example.com");
        user.sees("#merchant", "shop-a", "shop-b");
        assertThat(page.context().cookies()).noneMatch(cookie -> cookie.name.startsWith("q_session"));
        user.submit("[value=legitimate]");
        assertThat(ConsoleUser.fromApi("/v1/audit?q=transaction/" + own)
                        .at("/items/0/actor")
                        .asText())
                .isEqualTo("sso:reviewer@example.com");
        assertThat(page.navigate(decision(other)).status()).isEqualTo(404);
        assertThat(page.navigate(proxy.url() + "/console/keys").status()).isEqualTo(403);

        user.submit("text=Sign out");
        user.sees("h1", "Sign in");
    }

    @Test
    void aCommentOutlivesTheSession(Page page) {
        String id = api.pay().path("id").asText();
        page.navigate(decision(id));
        signInAs("admin");
        user.sees(".top nav", "Keys");
        page.fill("[name=comment]", "Typed before lunch");
        page.context().clearCookies(new BrowserContext.ClearCookiesOptions().setName("weir_session"));

        page.click("[value=fraud]");
        user.signInAgain(tab -> tab.click("#provider"));
        user.submit("[value=fraud]");

        user.sees("main", "Typed before lunch", "sso:admin@example.com");
    }

    @ParameterizedTest
    @CsvSource({"no-role, weir_role", "no-merchants, weir_merchants", "mixed-merchants, weir_merchants"})
    void aMissingOrUnclearClaimKeepsAPersonOut(String account, String claim, Page page) {
        page.navigate(proxy.url() + "/console");
        signInAs(account);

        user.sees(".problem", "Your account has no access to Weir", claim);
        assertThat(page.navigate(proxy.url() + "/console").url()).contains("/sign-in");
    }

    @Test
    void theWayBackWorksOnlyInTheBrowserThatLeftAndOnlyOnce(Page page) {
        List<String> callbacks = new ArrayList<>();
        page.onRequest(request -> {
            if (request.url().startsWith(proxy.url() + "/console/sign-in/callback")) {
                callbacks.add(request.url());
            }
        });
        page.navigate(proxy.url() + "/console");
        signInAs("admin");
        page.context().clearCookies();

        assertThat(page.navigate(callbacks.get(0)).status()).isEqualTo(403);
        user.sees(".problem", "Begin again");
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void sessionsAndKeysGoOnWithoutTheProvider(Page page) {
        page.navigate(proxy.url() + "/console");
        signInAs("admin");

        keycloak.close();

        assertThat(page.navigate(proxy.url() + "/console/audit").status()).isEqualTo(200);
        user.submit("text=Sign out");
        user.enterKey(Stack.shared().connection().key("analyst"));
        user.sees("#user", "analyst");
        assertThat(INSTANCES.get(0).get("/v1/keys").status()).isEqualTo(200);
    }

    private void signInAs(String account) {
        user.submit("#provider");
        user.page().fill("#username", account);
        user.page().fill("#password", Keycloak.PASSWORD);
        user.submit("#kc-login");
    }

    private static String decision(String id) {
        return proxy.url() + "/console/decision?type=transaction&id=" + id;
    }
}

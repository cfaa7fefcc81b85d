package dev.weir.systemtests.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.Cookie;
import dev.weir.cli.client.Service;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Await;
import dev.weir.systemtests.fixture.ExtraService;
import dev.weir.systemtests.fixture.Stack;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The console as production runs it: behind HTTPS, on two instances, with nothing that ties a browser to one. */
class ProxyIT {
    @RegisterExtension
    final ConsoleUser user = new ConsoleUser();

    @Test
    void oneSessionWorksOnBothInstancesThoughAProviderIsDown(Page page) throws Exception {
        Stack stack = Stack.shared();
        URI first = stack.connection().url(Service.ALERT);
        try (HttpsProxy proxy = new HttpsProxy();
                ServerSocket provider = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
                ExtraService second = new ExtraService(
                        stack,
                        Service.ALERT,
                        Map.of(
                                "WEIR_ALERT_ROLE", "console",
                                "WEIR_OIDC_ISSUER", "http://127.0.0.1:" + provider.getLocalPort(),
                                "WEIR_OIDC_CLIENT_ID", "weir",
                                "WEIR_OIDC_CLIENT_SECRET", "only-for-this-test",
                                "WEIR_OIDC_CONSOLE_URL", proxy.url()))) {
            String name = Api.fresh("analyst");
            String key = ConsoleUser.issueKey(name, "analyst");
            stack.api().policy(ConsoleUser.REVIEW_ALL);
            String id = stack.api().pay().path("id").asText();
            hangUpOnAll(provider);
            second.awaitReady();

            proxy.balance(second.url());
            page.navigate(proxy.url() + "/console/decision?type=transaction&id=" + id);
            user.submit("#provider");
            user.sees("main .problem", "The provider is out of reach");

            proxy.balance(first, second.url());
            user.enterKey(key);
            assertThat(page.url()).isEqualTo(proxy.url() + "/console/decision?type=transaction&id=" + id);
            Cookie cookie = page.context().cookies().get(0);
            assertThat(cookie.secure && cookie.httpOnly).isTrue();

            // One instance draws the page, the other takes the action, and the first must show what came of it.
            page.fill("[name=comment]", "Seen from both sides");
            user.submit("[value=fraud]");
            user.sees("#notes", "fraud");
            user.sees("main", "Seen from both sides");
            user.submit(".top nav >> text=Audit");
            page.fill("main [name=q]", "transaction/" + id);
            user.submit("main >> text=Search");
            assertThat(page.url()).startsWith(proxy.url() + "/console/audit?");
            user.sees("#lines", name, "alert.resolved");

            Api.expect(204, stack.api().call(Service.ALERT, "DELETE", "/v1/keys/" + name, null, "admin"));
            for (URI instance : new URI[] {first, second.url()}) {
                proxy.balance(instance);
                Await.until(
                        instance + " to refuse the revoked key's session",
                        () -> page.navigate(proxy.url() + "/console/audit")
                                .url()
                                .startsWith(proxy.url() + "/console/sign-in"));
            }
            second.beginShutdown();
            second.logAfterExit();
        }
    }

    /** Until the socket is closed. */
    private static void hangUpOnAll(ServerSocket socket) {
        Thread thread = new Thread(() -> {
            while (!socket.isClosed()) {
                try {
                    socket.accept().close();
                } catch (IOException closed) {
                    return;
                }
            }
        });
        thread.setDaemon(true);
        thread.start();
    }
}

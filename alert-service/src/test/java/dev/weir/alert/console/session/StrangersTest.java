package dev.weir.alert.console.session;

import static dev.weir.fixture.Callers.withKey;
import static io.restassured.RestAssured.given;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.nullValue;
import static org.hamcrest.Matchers.startsWith;

import io.quarkus.test.junit.QuarkusTest;
import java.net.URLEncoder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the console does before it has to ask Redis for a session. */
@QuarkusTest
class StrangersTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "/overview/live",
                "/overview/figures",
                "/alerts",
                "/alerts/export",
                "/decision",
                "/entity",
                "/lists",
                "/policy",
                "/policy/history",
                "/policy/history/version",
                "/webhooks",
                "/webhooks/endpoint",
                "/audit"
            })
    void aPageLeadsToTheSignInAndBackEvenWithAKey(String path) {
        withKey("admin")
                .redirects()
                .follow(false)
                .get("/console" + path)
                .then()
                .statusCode(303)
                .header("Location", "/console/sign-in?next=" + URLEncoder.encode("/console" + path, UTF_8))
                .header(
                        "Content-Security-Policy",
                        allOf(startsWith("default-src 'none'"), not(containsString("unsafe"))));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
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
                "/webhooks/endpoint"
            })
    void anActionLeadsToTheSignIn(String path) {
        given().redirects()
                .follow(false)
                .post("/console" + path)
                .then()
                .statusCode(303)
                .header("Location", "/console/sign-in");
    }

    @Test
    void anOpenPageIsToldThatItsSignInHasEnded() {
        given().header("HX-Request", "true")
                .get("/console/overview/live")
                .then()
                .statusCode(401)
                .header("HX-Refresh", nullValue());
    }

    @ParameterizedTest
    @ValueSource(strings = {"provider", "callback"})
    void singleSignOnIsOffUnlessItIsSetUp(String step) {
        given().get("/console/sign-in/" + step).then().statusCode(404).body(containsString("not set up"));
    }

    @Test
    void anotherSiteCannotSignSomebodyIn() {
        given().header("Origin", "https://example.org")
                .body("key=admin")
                .post("/console/sign-in")
                .then()
                .statusCode(403)
                .body(containsString("another site"));
    }
}

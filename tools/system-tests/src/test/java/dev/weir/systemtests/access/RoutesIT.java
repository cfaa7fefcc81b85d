package dev.weir.systemtests.access;

import static dev.weir.cli.client.Service.ALERT;
import static dev.weir.cli.client.Service.INGEST;
import static dev.weir.systemtests.fixture.Api.expect;
import static dev.weir.systemtests.fixture.Api.fields;
import static dev.weir.systemtests.fixture.Api.fresh;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.cli.client.HttpReply;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Stack;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Walks every route of the three services, and holds each to its lines in routes.txt. */
class RoutesIT {
    private static final List<Route> ROUTES = Route.all();
    private static final List<Expectation> TABLE = Expectation.all();

    private static final String POLICY = """
            lists: [block]
            features:
              earlier: {fn: last, n: 10, by: cardId, within: 1h}
            rules:
              - {id: seen, when: size(features.earlier) >= 0, then: review}
              - {id: listed, when: lists.block, then: block}
            """;

    private static final Api API = Stack.shared().api();

    /** What the table's $NAMES stand for. */
    private static final Map<String, String> NAMES = new HashMap<>();

    /** It is in all that the other merchant has, and in no request. */
    private static final String SECRET = fresh("secret");

    /** The reads, by an admin, that show whether the other merchant's things have changed. */
    private static final List<String> THEIR_THINGS = List.of(
            "/v1/alerts/transaction/$payment",
            "/v1/decisions?merchantId=$theirs",
            "/v1/lists/block/entries?merchantId=$theirs",
            "/v1/merchants/$theirs/policy",
            "/v1/webhooks/$hook",
            "/v1/audit?merchantId=$theirs");

    @BeforeAll
    static void twoMerchantsShareACard() {
        Stream.of("mine", "theirs", "card", "user", "payment", "own", "key", "new")
                .forEach(name -> NAMES.put(name, fresh(name)));
        API.policy(POLICY);
        asAdmin("PUT", "/v1/merchants/$theirs/policy", "rules: [{id: " + SECRET + ", when: 'true', score: 1}]");
        API.profile(NAMES.get("user"), "name", SECRET);
        JsonNode payment = API.pay(
                "id",
                NAMES.get("payment"),
                "merchantId",
                NAMES.get("theirs"),
                "cardId",
                NAMES.get("card"),
                "userId",
                NAMES.get("user"),
                "email",
                SECRET + "@example.com",
                "attributes",
                fields("note", SECRET),
                "entities",
                fields(SECRET, SECRET));
        NAMES.put("time", payment.path("time").asText());
        API.pay(
                "id",
                NAMES.get("own"),
                "merchantId",
                NAMES.get("mine"),
                "cardId",
                NAMES.get("card"),
                "userId",
                NAMES.get("user"));
        asAdmin("POST", "/v1/alerts/transaction/$payment/assignment", fields("assignee", SECRET));
        asAdmin("POST", "/v1/alerts/transaction/$payment/comments", fields("comment", SECRET));
        API.enlist("block", "userId", NAMES.get("user"), "reason", SECRET, "merchantId", NAMES.get("theirs"));
        NAMES.put(
                "listed",
                asAdmin("GET", "/v1/lists/block/entries?merchantId=$theirs", null)
                        .at("/items/0/time")
                        .asText());
        Map<String, Object> hook = fields(
                "url",
                Stack.shared().connection().url(ALERT) + "/" + SECRET,
                "description",
                SECRET,
                "merchantId",
                NAMES.get("theirs"));

        NAMES.put("hook", asAdmin("POST", "/v1/webhooks", hook).path("id").asText());
        NAMES.put(
                "issued",
                issue(NAMES.get("key"), "viewer", "theirs").path("time").asText());
    }

    @AfterAll
    static void removeTheEndpoint() {
        asAdmin("DELETE", "/v1/webhooks/$hook", null);
    }

    @Test
    void everyRouteHasAnExpectationAndEveryExpectationARoute() {
        assertThat(TABLE)
                .filteredOn(line ->
                        Route.serving(line.method(), line.path(), ROUTES).isEmpty())
                .as("lines without a route")
                .isEmpty();
        Set<Route> expected = TABLE.stream().map(RoutesIT::routeOf).collect(Collectors.toSet());
        assertThat(ROUTES)
                .filteredOn(route -> !expected.contains(route))
                .as("routes without a line in routes.txt")
                .isEmpty();
    }

    /** So that nothing changes, a write has no body, and a call of the API a parameter that it must refuse. */
    @Test
    void eachRoleReachesItsRoutesAndNoOthers() {
        SoftAssertions softly = new SoftAssertions();
        for (String role : List.of("nobody", "sdk", "gateway", "viewer", "reviewer", "analyst", "admin")) {
            Visitor visitor = new Visitor(API, keyOf(role));
            Set<Route> walked = new HashSet<>();
            for (Expectation line : TABLE) {
                Route route = routeOf(line);
                if (!walked.add(route) || (line.isPublic() && !role.equals("nobody"))) {
                    continue;
                }
                String target = route.isConsole() && route.method().equals("GET")
                        ? line.target()
                        : line.path() + (route.isConsole() ? "" : "?typo=1");
                int status = visitor.call(route, filled(target), "").status();
                String what = role + ": " + line;
                if (line.isPublic()) {
                    softly.assertThat(status).as(what).isEqualTo(Integer.parseInt(line.merchants()));
                } else if (line.admits(role)) {
                    softly.assertThat(status).as(what).isIn(200, 204, 400, 404, 422);
                } else if (route.isConsole()) {
                    softly.assertThat(status).as(what).isEqualTo(visitor.isSignedIn() ? 403 : 303);
                } else {
                    softly.assertThat(status).as(what).isEqualTo(role.equals("nobody") ? 401 : 403);
                }
            }
        }
        softly.assertAll();
    }

    /** An admin has every role, so what it cannot reach, no key of its merchant can. */
    @Test
    void aMerchantsAdminSeesAndChangesNothingOfAnotherMerchant() {
        Visitor stranger = new Visitor(
                API, issue(fresh("stranger"), "admin", "mine").path("key").asText());
        Visitor admin = new Visitor(API, keyOf("admin"));
        List<JsonNode> before = theirThings();

        SoftAssertions softly = new SoftAssertions();
        for (Expectation line : TABLE) {
            if (line.isPublic()) {
                continue;
            }
            HttpReply reply = stranger.call(routeOf(line), filled(line.target()), filled(line.body()));
            softly.assertThat(String.valueOf(reply.status()))
                    .as("%s: %.300s", line, reply.parsed())
                    .isEqualTo(line.merchants());
            for (String name : List.of("theirs", "payment", "hook", "key")) {
                if (!line.toString().contains("$" + name)) {
                    softly.assertThat(reply.body().contains(NAMES.get(name)))
                            .as("%s shows $%s", line, name)
                            .isFalse();
                }
            }
            softly.assertThat(reply.body().contains(SECRET))
                    .as("%s shows the secret", line)
                    .isFalse();
            if (line.method().equals("GET")
                    && reply.status() == 404
                    && !line.target().contains("/none")) {
                softly.assertThat(admin.call(routeOf(line), filled(line.target()), "")
                                .status())
                        .as("%s, for an admin", line)
                        .isEqualTo(200);
            }
        }
        softly.assertThat(theirThings()).isEqualTo(before);
        softly.assertAll();
    }

    @Test
    void aMerchantsGatewayGetsItsOwnDecisionsWithoutTheInstallationsValues() {
        Map<String, String> till = Map.of(
                "Authorization",
                "Bearer " + issue(fresh("till"), "gateway", "mine").path("key").asText());
        String id = fresh("tx");
        Map<String, Object> payment = fields(
                "id",
                id,
                "amount",
                10,
                "currency",
                "USD",
                "merchantId",
                NAMES.get("mine"),
                "cardId",
                NAMES.get("card"));

        JsonNode posted = expect(200, API.call(INGEST, "POST", "/v1/transactions?wait=10000", payment, "admin", till));
        JsonNode refund = expect(
                200,
                API.call(
                        INGEST,
                        "POST",
                        "/v1/events?wait=10000",
                        fields("type", "refund", "id", id, "transactionId", id),
                        "admin",
                        till));
        JsonNode read =
                expect(200, API.call(INGEST, "GET", "/v1/transactions/" + id + "?wait=10000", null, "admin", till));

        assertThat(API.latest(id).toString()).contains(SECRET);
        assertThat(List.of(posted, read)).allSatisfy(decision -> {
            assertThat(Api.fired(decision)).containsExactly("seen");
            assertThat(decision.toString()).doesNotContain(SECRET, NAMES.get("theirs"));
        });
        assertThat(refund.path("linked").asBoolean()).isTrue();
        assertThat(read.path("outcomes")).hasSize(1);
    }

    private static Route routeOf(Expectation line) {
        return Route.serving(line.method(), line.path(), ROUTES)
                .orElseThrow(() -> new AssertionError("no route serves " + line));
    }

    private static List<JsonNode> theirThings() {
        return THEIR_THINGS.stream().map(path -> asAdmin("GET", path, null)).toList();
    }

    private static String keyOf(String role) {
        return switch (role) {
            case "nobody" -> "guess";
            case "viewer", "reviewer" -> issue(fresh(role), role).path("key").asText();
            default -> Stack.shared().connection().key(role);
        };
    }

    private static JsonNode issue(String name, String role, String... merchants) {
        List<String> scope = Stream.of(merchants).map(NAMES::get).toList();
        return asAdmin(
                "POST", "/v1/keys", fields("name", name, "role", role, "merchants", scope.isEmpty() ? null : scope));
    }

    private static JsonNode asAdmin(String method, String path, Object body) {
        return API.call(ALERT, method, filled(path), body, "admin").json();
    }

    private static String filled(String text) {
        return Pattern.compile("\\$([a-z]+)").matcher(text).replaceAll(name -> NAMES.get(name.group(1)));
    }
}

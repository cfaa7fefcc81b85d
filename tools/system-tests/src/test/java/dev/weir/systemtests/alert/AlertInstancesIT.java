package dev.weir.systemtests.alert;

import static dev.weir.cli.client.Service.ALERT;
import static dev.weir.systemtests.fixture.Api.fields;
import static dev.weir.systemtests.fixture.Api.fresh;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Await;
import dev.weir.systemtests.fixture.ExtraService;
import dev.weir.systemtests.fixture.Stack;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A second alert-service beside the stack's own. */
class AlertInstancesIT {
    private final Stack stack = Stack.shared();
    private final Api api = stack.api();
    private final Analyst analyst = new Analyst(api);

    @Test
    void twoInstancesCountEachEventOnceAndEitherMayBeKilled() throws Exception {
        String rule = fresh("rule");
        String user = fresh("user");
        long version = api.policy(brakedAt(101, rule));
        try (ExtraService second = new ExtraService(stack, ALERT, Map.of())) {
            second.awaitReady();
            IntStream.range(0, 100).parallel().forEach(n -> api.pay("userId", user));
            stack.kill("alert-service");
            Map<String, Object> orphan = fields("id", fresh("tx"), "amount", 1, "currency", "USD", "userId", user);
            Await.until(
                    "a decision after the kill", () -> api.post(orphan, 1_000).status() == 200);
        } finally {
            stack.awaitReady();
        }

        assertThat(analyst.all("/v1/alerts?userId=" + user, "/decision/id"))
                .hasSize(101)
                .doesNotHaveDuplicates();
        assertThat(analyst.get("/v1/statistics").at("/total/rules/" + rule).asInt())
                .isEqualTo(101);
        JsonNode braked = Await.value(
                "the brake", () -> Optional.of(analyst.get("/v1/policy")).filter(live -> live.has("braked")));
        assertThat(List.of(
                        braked.path("version").asLong(),
                        braked.at("/braked/0/events").asLong()))
                .containsExactly(version + 1, 101L);
    }

    @Test
    void theDecideRoleDecidesAloneAndTheConsoleRoleShowsItsAlerts() throws Exception {
        Map<String, String> noSecrets =
                new HashMap<>(Map.of("WEIR_ALERT_ROLE", "decide", "WEIR_CARD_HASH_KEY", "", "WEIR_DATABASE_URL", ""));
        Stream.of("GATEWAY", "SDK", "ANALYST", "ADMIN").forEach(role -> noSecrets.put("WEIR_KEYS_" + role, ""));
        String rule = fresh("rule");
        String user = fresh("user");
        stack.pause("alert-service");
        try (ExtraService decider = new ExtraService(stack, ALERT, noSecrets)) {
            decider.awaitReady();
            Await.until(
                    "a decision with no console",
                    () -> api.post(fields("type", "login", "id", fresh("login")), 1_000)
                                    .status()
                            == 200);
            assertThat(decider.get("/q/health").body()).contains("\"decider\"").doesNotContain(".lagRecords");
            assertThat(decider.get("/q/metrics").body())
                    .contains("weir_decisions_total", "weir_job_lag_seconds")
                    .doesNotContain("weir_webhook");
            for (String path : List.of("/v1/policy", "/console/", "/q/openapi", "/q/health/../../v1/policy")) {
                assertThat(Api.expect(404, decider.get(path)).path("detail").asText())
                        .contains("WEIR_ALERT_ROLE");
            }

            try (ExtraService console = new ExtraService(stack, ALERT, Map.of("WEIR_ALERT_ROLE", "console"))) {
                console.awaitReady();
                console.api().policy(brakedAt(2, rule));
                assertThat(Api.fired(api.pay("userId", user))).containsExactly(rule);
                assertThat(new Analyst(console.api()).all("/v1/alerts?userId=" + user, "/decision/id"))
                        .hasSize(1);
                assertThat(console.get("/q/metrics").body())
                        .contains("weir_webhook_backlog")
                        .doesNotContain("weir_decisions_total");
            }
            assertThat(Api.fired(api.pay())).containsExactly(rule);
            Await.until(
                    "a brake with no console and no ledger",
                    () -> Api.fired(api.pay()).isEmpty());
        } finally {
            stack.resume("alert-service");
            stack.awaitReady();
        }
    }

    @Test
    void anInstanceRefusesAHistoryShorterThanTheLivePolicyNeeds() throws Exception {
        api.policy(
                "{features: {n: {fn: count, by: ip, within: 30d}}, rules: [{id: r, when: features.n > 9, then: review}]}");
        try (ExtraService second = new ExtraService(stack, ALERT, Map.of("WEIR_HISTORY", "7d"))) {
            assertThat(second.refusal()).contains("WEIR_HISTORY is 7d, but the live policy's feature n looks back 30d");
        }
    }

    private static String brakedAt(int events, String rule) {
        return "rules: [{id: %s, when: 'true', then: review, brake: {above: 50%%, within: 10m, atLeast: %d}}]"
                .formatted(rule, events);
    }
}

package dev.weir.systemtests.alert;

import static dev.weir.systemtests.fixture.Api.expect;
import static dev.weir.systemtests.fixture.Api.fields;
import static dev.weir.systemtests.fixture.Api.fired;
import static dev.weir.systemtests.fixture.Api.fresh;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.cli.client.HttpReply;
import dev.weir.cli.client.Service;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Await;
import dev.weir.systemtests.fixture.Stack;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Merchants' own policies, and the brakes of both kinds of policy. */
class MerchantPolicyIT {
    private static final String COUNT = "features: {n: {fn: count, by: cardId, within: 1h}}\n";
    private static final String RUNAWAY = """
            rules:
              # New today.
              - id: runaway
                when: event.amount == 77
                then: block
                brake: {above: 20%, within: 5m, atLeast: 5}
            """;

    private final Api api = Stack.shared().api();
    private final String shop = fresh("shop");
    private final String path = "/v1/merchants/" + shop + "/policy";
    private final String key = expect(
                    201,
                    api.call(
                            Service.ALERT,
                            "POST",
                            "/v1/keys",
                            fields("name", shop, "role", "analyst", "merchants", List.of(shop)),
                            "admin"))
            .path("key")
            .asText();

    @Test
    void aMerchantHasItsOwnVersionsAndFeaturesAndLiftsNoBlock() {
        long installations = api.policy(COUNT + "rules: [{id: r, when: features.n >= 4, then: block}]");
        String twice = COUNT + "rules: [{id: r, when: features.n >= 2, then: review, actions: request_3ds}]";
        expect(404, send("GET", path, null, "*"));
        assertThat(expect(200, send("PUT", path, twice, "0")).path("version").asLong())
                .isEqualTo(1);
        assertThat(expect(412, send("PUT", path, twice, "0")).path("detail").asText())
                .contains(shop + " applied");
        expect(422, send("PUT", path, "rules: [{id: r, when: has(profile.tier), then: block}]", "*"));
        expect(403, send("PUT", "/v1/merchants/other/policy", twice, "*"));
        expect(403, send("GET", "/v1/policy", null, "*"));
        expect(422, api.call(Service.ALERT, "PUT", "/v1/merchants/unknown/policy", twice, "admin"));

        String card = fresh("card");
        assertThat(fired(api.pay("merchantId", fresh("other"), "cardId", card))).isEmpty();
        assertThat(fired(api.pay("merchantId", shop, "cardId", card))).isEmpty();
        JsonNode held = api.pay("merchantId", shop, "cardId", card);
        assertThat(List.of("/verdict", "/actions/0", "/features/n", "/merchantFeatures/n", "/reasons/0/merchantId"))
                .map(at -> held.at(at).asText())
                .containsExactly("review", "request_3ds", "3", "2", shop);

        String trusting = "rules: [{id: r, when: true, then: allow, score: -1000}]";
        JsonNode preview = expect(200, send("POST", path + "/preview", trusting, "*"));
        assertThat(List.of(
                        preview.path("judged").asInt(), preview.path("changed").asInt()))
                .containsExactly(2, 1);
        expect(200, send("PUT", path, trusting, "1"));
        assertThat(api.pay("merchantId", shop, "cardId", card).path("verdict").asText())
                .isEqualTo("block");

        expect(200, send("POST", path + "/versions/1/rollback", null, "2"));
        assertThat(expect(200, send("GET", path + "/versions/3", null, "*"))
                        .path("text")
                        .asText())
                .isEqualTo(twice);
        assertThat(api.pay().path("policyVersion").asLong()).isEqualTo(installations);
        assertThat(expect(200, send("GET", "/v1/audit?area=policy", null, "*"))
                        .at("/items/0/summary")
                        .asText())
                .isEqualTo(
                        "version 3 of merchant " + shop + ": Rollback to version 1 (feature n added, rule r changed)");
    }

    @Test
    void aBrakePutsItsRuleInShadowOnceInEitherPolicy() {
        long version = api.policy(RUNAWAY);
        expect(200, send("PUT", path, RUNAWAY, "0"));
        for (int n = 0; n < 5; n++) {
            assertThat(fired(api.pay("merchantId", shop, "amount", 77))).containsExactly("runaway", "runaway");
        }

        JsonNode after = Await.value(
                "both brakes",
                () -> Optional.of(api.pay("merchantId", shop, "amount", 77))
                        .filter(decision -> fired(decision).isEmpty()));
        assertThat(List.of(
                        after.path("policyVersion").asLong(),
                        after.path("merchantPolicyVersion").asLong()))
                .containsExactly(version + 1, 2L);
        JsonNode braked = Await.value(
                "the ledger's copy",
                () -> Optional.of(expect(200, send("GET", path, null, "*"))).filter(live -> live.has("braked")));
        assertThat(braked.path("actor").asText()).isEqualTo("weir");
        assertThat(braked.path("text").asText()).isEqualTo(RUNAWAY.replace("runaway\n", "runaway\n    shadow: true\n"));
        assertThat(api.call(Service.ALERT, "GET", "/q/metrics", null, "admin").body())
                .containsPattern("weir_rule_hits_total\\{result=\"fired\",revision=\"first\",rule=\"runaway\"")
                .doesNotContain(shop);
    }

    private HttpReply send(String method, String target, String body, String ifMatch) {
        return api.call(
                Service.ALERT,
                method,
                target,
                body,
                "admin",
                Map.of("Authorization", "Bearer " + key, "If-Match", ifMatch));
    }
}

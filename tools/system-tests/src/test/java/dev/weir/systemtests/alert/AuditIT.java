package dev.weir.systemtests.alert;

import static dev.weir.cli.client.Service.ALERT;
import static dev.weir.systemtests.alert.Analyst.texts;
import static dev.weir.systemtests.fixture.Api.expect;
import static dev.weir.systemtests.fixture.Api.fields;
import static dev.weir.systemtests.fixture.Api.fresh;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Stack;
import org.junit.jupiter.api.Test;

class AuditIT {
    private final Api api = Stack.shared().api();
    private final Analyst analyst = new Analyst(api);

    @Test
    void keysEndpointsAndPoliciesAreThereAtOnceAndWithoutSecrets() {
        String name = fresh("key");
        JsonNode key =
                expect(201, api.call(ALERT, "POST", "/v1/keys", fields("name", name, "role", "analyst"), "admin"));
        expect(204, api.call(ALERT, "DELETE", "/v1/keys/" + name, null, "admin"));
        String url =
                "http://127.0.0.1:" + Stack.shared().connection().url(ALERT).getPort() + "/secret-path";
        JsonNode endpoint = expect(201, api.call(ALERT, "POST", "/v1/webhooks", fields("url", url), "admin"));
        expect(
                204,
                api.call(ALERT, "DELETE", "/v1/webhooks/" + endpoint.path("id").asText(), null, "admin"));
        api.policy(Api.NO_RULES);

        JsonNode lines = analyst.get("/v1/audit?limit=5").path("items");
        assertThat(texts(lines, "/action"))
                .containsExactly(
                        "policy.applied", "webhook.deleted", "webhook.registered", "key.revoked", "key.issued");
        assertThat(texts(lines, "/actor")).containsExactly("analyst", "admin", "admin", "admin", "admin");
        assertThat(lines.toString())
                .doesNotContain(
                        key.path("key").asText(), endpoint.path("secret").asText(), "secret-path");
    }

    @Test
    void theInstallationBeganWithItsSettingsAndTheDefaultPolicy() {
        assertThat(analyst.all("/v1/audit?actor=weir&area=settings", "/action")).containsExactly("settings.changed");
        assertThat(analyst.all("/v1/audit?actor=weir&area=policy", "/summary"))
                .last()
                .asString()
                .startsWith("version 1: The default policy (list block added, ");
    }
}

package dev.weir.systemtests.keys;

import static dev.weir.cli.client.Service.ALERT;
import static dev.weir.cli.client.Service.FINGERPRINT;
import static dev.weir.cli.client.Service.INGEST;
import static dev.weir.systemtests.fixture.Api.expect;
import static dev.weir.systemtests.fixture.Api.fields;
import static dev.weir.systemtests.fixture.Api.fresh;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.cli.client.HttpReply;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Await;
import dev.weir.systemtests.fixture.Stack;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class KeysIT {
    private final Api api = Stack.shared().api();
    private final String name = fresh("key");

    @Test
    void aKeyWorksInEveryServiceFromItsIssueToItsRevocation() {
        JsonNode issued = expect(201, issue(name, "gateway"));
        assertThat(issued.path("issuedBy").asText()).isEqualTo("admin");
        String key = issued.path("key").asText();
        Await.until("the key to work", () -> statuses(key).equals(List.of(200, 202, 403)));

        HttpReply listed = api.call(ALERT, "GET", "/v1/keys", null, "admin");
        assertThat(listed.parsed().findValuesAsText("name")).contains(name, "admin", "analyst", "gateway", "sdk");
        assertThat(listed.body()).doesNotContain(key, "hash");
        assertThat(expect(409, issue(name, "admin")).path("code").asText()).isEqualTo("name_taken");

        expect(204, revoke(name));
        Await.until("the key to be refused", () -> statuses(key).equals(List.of(401, 401, 401)));
        expect(404, revoke(name));
    }

    @Test
    void theLastAdminKeyStays() {
        expect(201, issue(name, "admin"));
        expect(204, revoke(name));
        assertThat(expect(409, revoke("admin")).path("code").asText()).isEqualTo("last_admin_key");
    }

    private List<Integer> statuses(String key) {
        Map<String, String> header = Map.of("Authorization", "Bearer " + key);
        return Stream.of(
                        api.call(INGEST, "PUT", "/v1/profiles/" + name, "{}", "admin", header),
                        api.call(FINGERPRINT, "POST", "/v1/fingerprints", fields("deviceId", name), "admin", header),
                        api.call(ALERT, "GET", "/v1/keys", null, "admin", header))
                .map(HttpReply::status)
                .toList();
    }

    private HttpReply issue(String keyName, String role) {
        return api.call(ALERT, "POST", "/v1/keys", fields("name", keyName, "role", role), "admin");
    }

    private HttpReply revoke(String keyName) {
        return api.call(ALERT, "DELETE", "/v1/keys/" + keyName, null, "admin");
    }
}

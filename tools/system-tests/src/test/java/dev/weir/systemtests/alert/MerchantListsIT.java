package dev.weir.systemtests.alert;

import static dev.weir.cli.client.Service.ALERT;
import static dev.weir.systemtests.fixture.Api.expect;
import static dev.weir.systemtests.fixture.Api.fields;
import static dev.weir.systemtests.fixture.Api.fresh;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.cli.client.HttpReply;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Stack;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MerchantListsIT {
    private final Api api = Stack.shared().api();
    private final String list = fresh("list");
    private final String entries = "/v1/lists/" + list + "/entries";
    private final String mine = fresh("shop");
    private final String other = fresh("shop");
    private final String key = expect(
                    201,
                    api.call(
                            ALERT,
                            "POST",
                            "/v1/keys",
                            fields("name", mine, "role", "reviewer", "merchants", List.of(mine)),
                            "admin"))
            .path("key")
            .asText();

    @Test
    void aScopedKeyReadsAndWritesOnlyItsMerchantsEntries() {
        api.policy("{lists: [%s], rules: [{id: listed, when: lists.%s, then: block}]}".formatted(list, list));
        api.enlist(list, "ip", "198.18.0.0/24");
        api.enlist(list, "ip", "198.18.0.0/16", "merchantId", other);
        expect(200, scoped("POST", entries + "?imported=true", List.of(range(mine))));

        assertThat(Api.fired(api.pay("ip", "198.18.1.1", "merchantId", mine))).containsExactly("listed");
        assertThat(Api.fired(api.pay("ip", "198.18.1.1", "merchantId", fresh("shop"))))
                .isEmpty();
        assertThat(Api.fired(api.pay("ip", "198.18.1.1"))).isEmpty();

        String matches = "/v1/lists/matches?field=ip&value=198.18.0.1";
        for (String path : List.of(entries, entries + "?field=ip&value=198.18.0.0/16", matches)) {
            assertThat(owners(scoped("GET", path, null))).as(path).containsExactly(mine);
        }
        assertThat(owners(scoped("GET", entries + "?merchantId=" + other, null)))
                .isEmpty();
        assertThat(owners(scoped("GET", entries + "?installation=true", null))).isEmpty();
        assertThat(owners(admin(entries))).containsExactlyInAnyOrder("", mine, other);
        assertThat(owners(admin(entries + "?installation=true"))).containsExactly("");
        assertThat(owners(admin(matches + "&merchantId=" + mine))).containsExactlyInAnyOrder("", mine);
        JsonNode overview = expect(200, scoped("GET", "/v1/lists", null));
        assertThat(overview.findValuesAsText("entries")).containsExactly("1");
        assertThat(overview.path("wideEntries").asInt()).isOne();

        String removals = "/v1/lists/" + list + "/removals?imported=true";
        expect(403, scoped("POST", entries, range(null)));
        expect(403, scoped("POST", entries, List.of(range(mine), range(other))));
        expect(403, scoped("DELETE", entries + "?field=ip&value=198.18.0.0/24", null));
        expect(403, scoped("POST", removals, List.of(range(mine), range(other))));
        assertThat(expect(200, scoped("POST", removals, List.of(range(mine))))
                        .path("removed")
                        .asInt())
                .isOne();
        assertThat(owners(admin(entries))).containsExactlyInAnyOrder("", other);
    }

    private static Map<String, Object> range(String merchantId) {
        return fields("field", "ip", "value", "198.18.0.0/16", "merchantId", merchantId);
    }

    private static List<String> owners(HttpReply reply) {
        return expect(200, reply)
                .path("items")
                .valueStream()
                .map(entry -> entry.path("merchantId").asText())
                .toList();
    }

    private HttpReply admin(String path) {
        return api.call(ALERT, "GET", path, null, "admin");
    }

    private HttpReply scoped(String method, String path, Object body) {
        return api.call(ALERT, method, path, body, "admin", Map.of("Authorization", "Bearer " + key));
    }
}

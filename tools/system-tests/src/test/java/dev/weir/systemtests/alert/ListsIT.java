package dev.weir.systemtests.alert;

import static dev.weir.cli.client.StackClient.encode;
import static dev.weir.systemtests.alert.Analyst.texts;
import static dev.weir.systemtests.fixture.Api.expect;
import static dev.weir.systemtests.fixture.Api.fields;
import static dev.weir.systemtests.fixture.Api.fresh;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Stack;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ListsIT {
    private final Api api = Stack.shared().api();
    private final Analyst analyst = new Analyst(api);
    private final String list = fresh("list");
    private final String entries = "/v1/lists/" + list + "/entries";

    @Test
    void aWriteIsSeenByTheNextPaymentAndTheNextRead() {
        api.policy("{lists: [%s], rules: [{id: listed, when: lists.%1$s, then: block}]}".formatted(list));
        String entry = entries + "?field=email&value=" + encode(" A+b@Example.COM");
        for (int round = 0; round < 5; round++) {
            api.enlist(list, "email", "a+B@example.com", "reason", "round " + round);
            assertThat(analyst.all(entry, "/reason")).containsExactly("round " + round);
            assertThat(api.pay("email", "a+b@example.com").path("verdict").asText())
                    .isEqualTo("block");

            expect(200, analyst.send("DELETE", entry, null));
            assertThat(analyst.all(entry, "/value")).isEmpty();
            assertThat(api.pay("email", "a+b@example.com").path("verdict").asText())
                    .isEqualTo("allow");
        }
    }

    @Test
    void anImportLeavesHandWrittenEntriesAlone() {
        api.enlist(list, "userId", "u1000", "reason", "by hand");
        List<Map<String, Object>> feed = IntStream.range(1000, 2000)
                .mapToObj(n -> fields("field", "userId", "value", "u" + n))
                .toList();

        assertThat(counts(analyst.post(entries + "?imported=true", feed))).containsExactly(999, 0, 1);
        assertThat(counts(analyst.post(entries + "?imported=true", feed))).containsExactly(0, 999, 1);
        assertThat(analyst.all(entries + "?limit=300", "/value"))
                .hasSize(1000)
                .isSorted()
                .doesNotHaveDuplicates();
        assertThat(analyst.all(entries + "?field=userId&prefix=u100&imported=true&limit=4", "/value"))
                .hasSize(9);

        JsonNode removed = analyst.post("/v1/lists/" + list + "/removals?imported=true", feed);
        assertThat(List.of(removed.path("removed").asInt(), removed.path("kept").asInt()))
                .containsExactly(999, 1);
        assertThat(analyst.all(entries + "?", "/reason")).containsExactly("by hand");
        JsonNode audit = analyst.get("/v1/audit?area=lists&subject=" + list).path("items");
        assertThat(texts(audit, "/action")).containsExactly("list.import_removed", "list.imported", "list.written");
        assertThat(texts(audit, "/count")).containsExactly("999", "999", "1");
    }

    @Test
    void aValueIsFoundInRangesAndAnExpiredRangeHoldsNoRoom() {
        int wide = analyst.get("/v1/lists").path("wideEntries").asInt();
        api.enlist(list, "ip", "2001:DB8:A1::/48");
        api.enlist(list, "ip", "2001:db8:a1:1::/64", "validUntil", "2020-01-01T00:00:00Z");

        JsonNode matches =
                analyst.get("/v1/lists/matches?field=ip&value=2001:db8:a1:1::7").path("items");
        assertThat(matches.valueStream()
                        .filter(match -> match.path("list").asText().equals(list)))
                .extracting(match -> match.path("value").asText() + " " + match.path("active"))
                .containsExactlyInAnyOrder("2001:db8:a1::/48 true", "2001:db8:a1:1::/64 false");
        JsonNode overview = analyst.get("/v1/lists");
        assertThat(overview.path("wideEntries").asInt()).isEqualTo(wide + 1);
        assertThat(texts(overview.path("items"), "/name")).contains(list);
    }

    @Test
    void badInputIsRefusedByNameAndWritesNothing() {
        Map<String, Object> good = fields("field", "ip", "value", "192.0.2.1");

        assertThat(analyst.refused("POST", entries, List.of(good, fields("field", "ip", "value", "shop.invalid"))))
                .isEqualTo("[1].value");
        assertThat(analyst.refused("POST", entries, Collections.nCopies(1001, good)))
                .isEqualTo("body");
        assertThat(analyst.refused("POST", "/v1/lists/no-dash/entries", good)).isEqualTo("list");
        assertThat(analyst.refused("DELETE", entries + "?field=ip", null)).isEqualTo("value");
        assertThat(analyst.refused("GET", entries + "?after=!", null)).isEqualTo("after");
        expect(400, analyst.send("POST", entries, null));
        assertThat(analyst.all(entries + "?", "/value")).isEmpty();
    }

    private static List<Integer> counts(JsonNode reply) {
        return Stream.of("written", "unchanged", "kept")
                .map(name -> reply.path(name).asInt())
                .toList();
    }
}

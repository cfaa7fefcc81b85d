package dev.weir.systemtests.alert;

import static dev.weir.cli.client.Service.ALERT;
import static dev.weir.systemtests.alert.Analyst.texts;
import static dev.weir.systemtests.fixture.Api.expect;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.cli.client.HttpReply;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Stack;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PolicyVersionsIT {
    private static final String LENIENT = "rules:\n  - {id: large, when: event.amount > 500, then: review}\n";
    private static final String STRICT = LENIENT.replace("500", "5");

    private final Api api = Stack.shared().api();
    private final Analyst analyst = new Analyst(api);

    @Test
    void versionsSayWhatChangedAndARollbackIsANewOne() {
        long lenient = api.policy(LENIENT);
        expect(200, analyst.send("PUT", "/v1/policy?comment=Under+attack", STRICT));
        assertThat(api.pay().path("verdict").asText()).isEqualTo("review");

        JsonNode newest = analyst.get("/v1/policy/versions?limit=1").at("/items/0");
        assertThat(Stream.of("/actor", "/comment", "/changes/0")
                        .map(at -> newest.at(at).asText()))
                .containsExactly("analyst", "Under attack", "rule large changed");
        assertThat(analyst.get("/v1/policy/versions/" + (lenient + 1))
                        .path("diff")
                        .asText())
                .contains("\n+  - {id: large, when: event.amount > 5,");

        assertThat(analyst.post("/v1/policy/versions/" + lenient + "/rollback", null)
                        .path("version")
                        .asLong())
                .isEqualTo(lenient + 2);
        HttpReply live = analyst.send("GET", "/v1/policy", null);
        assertThat(live.headers().firstValue("ETag")).contains("\"" + (lenient + 2) + "\"");
        assertThat(live.json().path("text").asText()).isEqualTo(LENIENT);
        assertThat(api.pay().path("verdict").asText()).isEqualTo("allow");
        expect(404, analyst.send("GET", "/v1/policy/versions/" + (lenient + 3), null));
    }

    @Test
    void ofManyEditsOfOneVersionOneWins() {
        long version = api.policy(LENIENT);
        Map<String, String> ifMatch = Map.of("If-Match", "\"" + version + "\"");
        List<CompletableFuture<Integer>> edits = IntStream.range(0, 8)
                .mapToObj(n -> CompletableFuture.supplyAsync(
                        () -> api.call(ALERT, "PUT", "/v1/policy", STRICT, "analyst", ifMatch)
                                .status(),
                        work -> new Thread(work).start()))
                .toList();

        assertThat(edits.stream().map(CompletableFuture::join))
                .containsOnly(200, 412)
                .containsOnlyOnce(200);
        assertThat(api.pay().path("policyVersion").asLong()).isEqualTo(version + 1);
    }

    @Test
    void aDraftIsCheckedAndPreviewedWithoutGoingLive() {
        long version = api.policy(LENIENT);
        String id = api.pay("amount", 50).path("id").asText();
        api.pay("amount", 1);

        JsonNode problem = expect(422, analyst.send("POST", "/v1/policy/check", STRICT.replace("amount", "amout")));
        assertThat(problem.at("/problems/0/rule").asText() + " " + problem.at("/problems/0/line"))
                .isEqualTo("large 2");
        assertThat(texts(analyst.post("/v1/policy/check", STRICT).path("changes"), ""))
                .containsExactly("rule large changed");
        JsonNode preview = analyst.post("/v1/policy/preview?events=2", STRICT);
        assertThat(preview.path("judged").asInt()).isEqualTo(2);
        assertThat(texts(preview.path("examples"), "/id")).containsExactly(id);
        assertThat(analyst.get("/v1/policy").path("version").asLong()).isEqualTo(version);
    }
}

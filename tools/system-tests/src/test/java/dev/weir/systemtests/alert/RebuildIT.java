package dev.weir.systemtests.alert;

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
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RebuildIT {
    private final Stack stack = Stack.shared();
    private final Api api = stack.api();
    private final Analyst analyst = new Analyst(api);

    /** To a release with a new layout, Redis holds only keys of another version. */
    private static final String ANOTHER_LAYOUT = "EVAL \"for _, key in ipairs(redis.call('KEYS', 'weir:v1:*')) do"
            + " redis.call('RENAME', key, 'weir:v0:' .. key:sub(9)) end\" 0";

    @ParameterizedTest
    @ValueSource(strings = {ANOTHER_LAYOUT, "FLUSHALL"})
    void aLostIndexComesBackTheSameAndNeverDeniesWhatItHad(String loss) {
        api.policy(Analyst.REVIEW_ALL);
        String user = fresh("user");
        String id = api.pay("userId", user, "amount", 100).path("id").asText();
        analyst.post(
                "/v1/alerts/transaction/" + id + "/resolution",
                fields(
                        "status",
                        "fraud",
                        "comment",
                        "stolen",
                        "block",
                        fields("fields", List.of("userId"), "for", "ever")));
        Await.until(
                "every interval to close",
                () -> analyst.get("/v1/statistics")
                                .at("/total/fingerprints/awaited")
                                .asInt()
                        == 0);
        Map<String, Supplier<HttpReply>> reads = new LinkedHashMap<>();
        reads.put("decision", () -> api.call(INGEST, "GET", "/v1/transactions/" + id + "?wait=0", null, "gateway"));
        for (String path : List.of(
                "/v1/alerts/transaction/" + id,
                "/v1/alerts?status=fraud&userId=" + user,
                "/v1/entities?field=userId&value=" + user,
                "/v1/statistics?until=" + Instant.now(),
                "/v1/lists",
                "/v1/policy",
                "/v1/audit?limit=500")) {
            reads.put(path, () -> analyst.send("GET", path, null));
        }
        Map<String, JsonNode> before = new HashMap<>();
        reads.forEach((name, read) -> before.put(name, expect(200, read.get())));

        assertThat(stack.redis(loss)).isTrue();
        Await.until(
                "a rebuilt index",
                () -> reads.entrySet().stream()
                        .map(read -> isBack(read.getValue().get(), before.get(read.getKey())))
                        .reduce(true, Boolean::logicalAnd));
        stack.awaitReady();
    }

    @Test
    void aDecisionWhoseBodyIsGoneIsReadFromKafka() {
        api.policy(Api.NO_RULES);
        String user = fresh("user");
        List<JsonNode> decisions = List.of(api.pay("userId", user), api.pay("userId", user), api.pay("userId", user));
        assertThat(
                        stack.redis(
                                "EVAL \"for _, key in ipairs(redis.call('KEYS', 'weir:v1:body:*')) do redis.call('DEL', key) end\" 0"))
                .isTrue();

        assertThat(api.latest(decisions.get(1).path("id").asText())).isEqualTo(decisions.get(1));
        assertThat(analyst.get("/v1/decisions?field=userId&value=" + user).path("items"))
                .containsExactlyInAnyOrderElementsOf(decisions);
    }

    private static boolean isBack(HttpReply reply, JsonNode before) {
        if (reply.status() == 503) {
            assertThat(reply.headers().firstValue("Retry-After")).isPresent();
            return false;
        }
        assertThat(expect(200, reply)).isEqualTo(before);
        return true;
    }
}

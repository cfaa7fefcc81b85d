package dev.weir.systemtests.ingest;

import static dev.weir.cli.client.Service.INGEST;
import static dev.weir.cli.client.StackClient.encode;
import static dev.weir.systemtests.fixture.Api.expect;
import static dev.weir.systemtests.fixture.Api.fields;
import static dev.weir.systemtests.fixture.Api.fresh;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.cli.client.HttpReply;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Stack;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IngestIT {
    private final Api api = Stack.shared().api();

    @BeforeEach
    void countByCard() {
        api.policy("features: {n: {fn: count, by: cardId, within: 24h}}\n" + Api.NO_RULES);
    }

    @ParameterizedTest
    @ValueSource(strings = {"订单/1", "a%2Fb", "a;b", "//a/../b/", "a+b c?d#e"})
    void aRetryAndAReadGetTheSameDecisionWhateverTheId(String suffix) {
        String id = fresh("tx") + suffix;
        JsonNode first = api.pay("id", id, "occurredAt", "2027-01-04T09:30:00Z");
        assertThat(api.pay("id", id, "amount", "10.00", "currency", "usd")).isEqualTo(first);
        assertThat(api.latest(id)).isEqualTo(first);
        JsonNode login = api.event("login", "id", id);
        assertThat(expect(200, get("/v1/events/login/" + encode(id)))).isEqualTo(login);
    }

    @Test
    void ofManyBodiesThatRaceForOneIdOneIsDecidedAndCountedOnce() throws Exception {
        String id = fresh("tx");
        String card = fresh("card");
        List<Callable<HttpReply>> calls = IntStream.range(0, 24)
                .mapToObj(n -> fields("id", id, "amount", n % 4, "currency", "JPY", "cardId", card))
                .<Callable<HttpReply>>map(payment -> () -> api.post(payment, 10_000))
                .toList();
        ExecutorService callers = Executors.newFixedThreadPool(calls.size());
        List<Future<HttpReply>> replies = callers.invokeAll(calls);
        callers.shutdown();

        JsonNode decision = api.latest(id);
        for (int n = 0; n < replies.size(); n++) {
            if (n % 4 == decision.at("/event/amount").asInt()) {
                assertThat(expect(200, replies.get(n).get())).isEqualTo(decision);
            } else {
                Problems.assertProblem(409, "id_conflict", replies.get(n).get());
            }
        }
        assertThat(api.pay("cardId", card).at("/features/n").asInt()).isEqualTo(2);
    }

    @Test
    void withoutWaitingTheDecisionFollowsAtTheSameTime() {
        String id = fresh("tx");
        Problems.assertProblem(404, "not_found", get("/v1/transactions/" + id));
        JsonNode pending = expect(202, api.post(fields("id", id, "amount", 1, "currency", "EUR"), 0));
        assertThat(pending.path("verdict").asText()).isEqualTo("review");
        assertThat(api.latest(id).path("time")).isEqualTo(pending.path("time"));
    }

    @Test
    void aProfileIsSeenByTheNextPaymentAndReplacedAsAWhole() {
        String user = fresh("用户/");
        api.profile(user, "tier", "gold", "ageDays", 3);
        api.profile(user, "tier", "silver");
        assertThat(api.pay("userId", user).path("profile")).hasToString("{\"tier\":\"silver\"}");
    }

    @Test
    void importedHistoryCountsOnceAndKeepsItsIds() {
        String card = fresh("card");
        Map<String, Object> past = fields("id", fresh("old"), "amount", 1, "currency", "USD", "cardId", card);
        Instant anHourAgo = Instant.now().minus(Duration.ofHours(1));
        List<Object> batch = List.of(fields("time", anHourAgo, "event", past));
        Problems.assertProblem(403, "forbidden", api.call(INGEST, "POST", "/v1/history", batch, "gateway"));
        expect(200, api.call(INGEST, "POST", "/v1/history", batch, "admin"));
        expect(200, api.call(INGEST, "POST", "/v1/history", batch, "admin"));
        Problems.assertProblem(409, "id_conflict", api.post(past, 10_000));
        assertThat(api.pay("cardId", card).at("/features/n").asInt()).isEqualTo(2);
    }

    @Test
    void aScrapeCountsVerdicts() {
        api.pay();
        assertThat(get("/q/metrics").body())
                .containsPattern("weir_ingest_verdicts_total\\{verdict=\"allow\"} [1-9]")
                .contains("weir_ingest_decision_latency_seconds_bucket", "weir_ingest_pending_replies_total");
    }

    private HttpReply get(String path) {
        return api.call(INGEST, "GET", path, null, "gateway");
    }
}

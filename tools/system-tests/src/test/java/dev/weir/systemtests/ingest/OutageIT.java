package dev.weir.systemtests.ingest;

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
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutageIT {
    private final Stack stack = Stack.shared();
    private final Api api = stack.api();
    private final String id = fresh("tx");
    private final Map<String, Object> payment = fields("id", id, "amount", 1, "currency", "USD");

    @ParameterizedTest
    @CsvSource({"redis,index_unavailable", "kafka,kafka_unavailable"})
    void aStoreThatHangsGivesA503AndTheRetryIsDecided(String store, String code) {
        stack.pause(store);
        try {
            Problems.assertProblem(503, code, api.post(payment, 500));
            Await.until(
                    "health to name " + store,
                    () -> check(store).path("status").asText().equals("DOWN"));
        } finally {
            stack.resume(store);
            stack.awaitReady();
        }
        expect(200, api.post(payment, 10_000));
    }

    @Test
    void withoutTheJobAPaymentIsPendingAtItsFirstTimeAndHealthSaysHowFarBehind() {
        JsonNode pending;
        stack.pause("join-job");
        try {
            pending = expect(202, api.post(payment, 50));
            assertThat(expect(202, api.post(payment, 50))).isEqualTo(pending);
            assertThat(expect(202, api.call(INGEST, "GET", "/v1/transactions/" + id + "?wait=0", null, "gateway")))
                    .isEqualTo(pending);
            Problems.assertProblem(409, "id_conflict", api.post(fields("id", id, "amount", 2, "currency", "USD"), 0));
            Await.until("a lag", () -> check("job").at("/data/behindMs").asLong() > 500);
            expect(200, health());
        } finally {
            stack.resume("join-job");
        }
        assertThat(api.latest(id).path("time")).isEqualTo(pending.path("time"));
    }

    private JsonNode check(String name) {
        return health().parsed()
                .path("checks")
                .valueStream()
                .filter(check -> check.path("name").asText().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private HttpReply health() {
        return api.call(INGEST, "GET", "/q/health/ready", null, "gateway");
    }
}

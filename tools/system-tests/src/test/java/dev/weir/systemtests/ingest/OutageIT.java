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

class OutageIT {
    private final Stack stack = Stack.shared();
    private final Api api = stack.api();
    private final String id = fresh("tx");
    private final Map<String, Object> payment = fields("id", id, "amount", 1, "currency", "USD");

    @Test
    void whileKafkaHangsAPaymentGetsA503AndItsRetryIsDecided() {
        stack.pause("kafka");
        try {
            Problems.assertProblem(503, "kafka_unavailable", api.post(payment, 500));
            Await.until(
                    "health to name Kafka",
                    () -> check("kafka").path("status").asText().equals("DOWN"));
        } finally {
            stack.resume("kafka");
            stack.awaitReady();
        }
        expect(200, api.post(payment, 10_000));
    }

    @Test
    void whileRedisHangsAPaymentIsTakenAndTheLedgerHasItsDecision() {
        JsonNode decision;
        stack.pause("redis");
        try {
            JsonNode pending = expect(202, api.post(payment, 300));
            Await.until(
                    "health to name the cause",
                    () -> check("redis").at("/data/cause").isTextual());
            expect(200, health());
            decision = api.latest(id);
            assertThat(decision.path("time")).isEqualTo(pending.path("time"));
        } finally {
            stack.resume("redis");
            Await.until("Redis", () -> check("redis").at("/data/cause").isMissingNode());
            stack.awaitReady();
        }
        assertThat(expect(200, api.post(payment, 10_000))).isEqualTo(decision);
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

            assertThat(stack.redis("DEL weir:v1:recent-events")).isTrue();
            Problems.assertProblem(
                    503, "job_behind", api.call(INGEST, "GET", "/v1/transactions/" + id + "?wait=0", null, "gateway"));
        } finally {
            stack.resume("join-job");
            stack.awaitReady();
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

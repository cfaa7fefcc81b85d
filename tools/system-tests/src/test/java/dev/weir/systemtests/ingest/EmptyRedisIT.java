package dev.weir.systemtests.ingest;

import static dev.weir.cli.client.Service.INGEST;
import static dev.weir.systemtests.fixture.Api.fields;
import static dev.weir.systemtests.fixture.Api.fresh;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.model.log.Topic;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Await;
import dev.weir.systemtests.fixture.Stack;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class EmptyRedisIT {
    private final Stack stack = Stack.shared();
    private final Api api = stack.api();
    private final String id = fresh("tx");

    @BeforeEach
    void countByCard() {
        api.policy("features: {n: {fn: count, by: cardId, within: 24h}}\n" + Api.NO_RULES);
    }

    @AfterEach
    void leaveAWorkingStack() {
        stack.awaitReady();
    }

    @Test
    void paymentsGoOnAndRetriesAndConflictsStayExact() {
        String card = fresh("card");
        JsonNode first = api.pay("id", id, "cardId", card);
        assertThat(stack.redis("FLUSHALL")).isTrue();

        assertThat(api.pay("cardId", card).at("/features/n").asInt()).isEqualTo(2);
        assertThat(api.latest(id)).isEqualTo(first);
        assertThat(api.pay("id", id, "cardId", card)).isEqualTo(first);
        Problems.assertProblem(409, "id_conflict", api.post(fields("id", id, "amount", 2, "currency", "USD"), 10_000));
        assertThat(api.latest(id)).isEqualTo(first);
        assertThat(api.pay("cardId", card).at("/features/n").asInt()).isEqualTo(3);
        Problems.assertProblem(
                404, "not_found", api.call(INGEST, "GET", "/v1/transactions/" + fresh("tx"), null, "gateway"));
    }

    @Test
    void theFirstReleasesIndexIsDeletedOnceNobodyReadsIt() {
        // All keys with the same small number would share one idle time.
        String makeKeys = "for _, key in ipairs({'d:login/1', 'list:block', 'lists', 'console-session:kept'}) do"
                + " redis.call('SET', 'weir:v1:' .. key, 'x', 'EX', 600) end"
                + " redis.call('RESTORE', 'weir:v1:follower:decisions', 0, redis.call('DUMP', 'weir:v1:lists'),"
                + " 'IDLETIME', 600)";
        assertThat(stack.redis("EVAL \"" + makeKeys + "\" 0")).isTrue();

        Await.until("the end of the sweep", () -> !keys().contains("follower:"));
        assertThat(keys()).contains("console-session:kept", "recent-events").doesNotContain(":d:", ":list");
    }

    private String keys() {
        return stack.redis(stack.ports().redis(), "KEYS weir:*");
    }

    @Test
    void aRevisionThatIsMadeAgainDoesNotTakeThePlaceOfALaterOne() throws Exception {
        String key = "transaction/" + id;
        String device = fresh("device");
        List<byte[]> facts = new ArrayList<>();
        try (var log = stack.kafka().consumer(Map.of());
                var producer = stack.kafka().producer(Map.of())) {
            log.assign(log.partitionsFor(Topic.ENRICHED.topicName()).stream()
                    .map(info -> new TopicPartition(info.topic(), info.partition()))
                    .toList());
            log.endOffsets(log.assignment()).forEach(log::seek);
            api.pay("id", id, "deviceId", device);
            api.fingerprint(device, 50);
            Await.until("both revisions", () -> {
                log.poll(Duration.ofMillis(100)).forEach(record -> {
                    if (key.equals(record.key())) {
                        facts.add(record.value());
                    }
                });
                return facts.size() == 2 && api.latest(id).path("revision").asInt() == 2;
            });
            assertThat(stack.redis("FLUSHALL")).isTrue();
            api.pay();
            producer.send(new ProducerRecord<>(Topic.ENRICHED.topicName(), key, facts.get(0)))
                    .get();
        }

        api.pay();
        assertThat(api.latest(id).path("revision").asInt()).isEqualTo(2);
    }
}

package dev.weir.systemtests.alert;

import static dev.weir.cli.client.Service.ALERT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Collections.nCopies;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.cli.client.HttpReply;
import dev.weir.model.decision.Decision;
import dev.weir.model.json.Json;
import dev.weir.model.log.DeciderOutput;
import dev.weir.model.log.Engine;
import dev.weir.model.log.Topic;
import dev.weir.model.log.Wire;
import dev.weir.systemtests.fixture.Await;
import dev.weir.systemtests.fixture.Stack;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** alert-service, with its usual heap, is asked for far more decisions than that heap holds. */
@EnabledIfSystemProperty(named = "weir.slow", matches = "true", disabledReason = "it runs with -Dweir.slow")
class LargeDecisionsIT {
    private static final int WIDE_EVENTS = 2_000;
    private static final int HUGE_EVENTS = 10;
    private static final String BLOCK_ALL = "rules: [{id: all, events: ['*'], when: 'true', then: block}]";

    private static Stack stack;
    private static Analyst analyst;
    private static long pid;

    /** Payments of 54 kB, then logins of 7 MB, which an earlier release could write. The last has two revisions. */
    @BeforeAll
    static void writeDecisions() throws Exception {
        stack = Stack.startPrivate(Map.of());
        analyst = new Analyst(stack.api());
        pid = stack.pid("alert-service");
        stack.api().policy("rules: [{id: all, events: ['*'], when: 'true', then: review}]");
        Map<String, String> notes = IntStream.range(0, 13).boxed().collect(toMap(i -> "n" + i, i -> "x".repeat(4_096)));
        ObjectNode wide = (ObjectNode) stack.api().pay("userId", "wide", "attributes", notes);
        ObjectNode huge = (ObjectNode) stack.api().event("login", "userId", "huge");
        huge.withObject("/features")
                .putPOJO("rows", nCopies(100_000, Map.of("id", "x".repeat(40), "type", "transaction")));
        try (KafkaProducer<String, byte[]> producer = stack.kafka().producer(Map.of())) {
            IntStream.range(1, WIDE_EVENTS).forEach(n -> write(producer, wide, "wide_" + n, 1));
            IntStream.range(1, HUGE_EVENTS).forEach(n -> write(producer, huge, "huge_" + n, 1));
            write(producer, huge, "huge_9", 2);
        }
        Await.until("an index of them all", () -> {
            HttpReply statistics = analyst.send("GET", "/v1/statistics", null);
            return statistics.parsed().at("/total/events").asInt() == WIDE_EVENTS + HUGE_EVENTS
                    && analyst.send("GET", "/v1/decisions/login/huge_9", null)
                                    .parsed()
                                    .at("/decision/revision")
                                    .asInt()
                            == 2;
        });
    }

    @AfterEach
    void verdictsGoOn() {
        stack.awaitReady();
        assertThat(stack.pid("alert-service")).isEqualTo(pid);
    }

    @AfterAll
    static void stop() {
        stack.close();
    }

    @Test
    void aPreviewAndAnExportCoverEveryEvent() {
        assertThat(analyst.post("/v1/policy/preview?events=5000", BLOCK_ALL)
                        .path("changed")
                        .asInt())
                .isEqualTo(WIDE_EVENTS + HUGE_EVENTS);
        assertThat(analyst.send("GET", "/v1/alerts/export", null).body()).hasLineCount(1 + WIDE_EVENTS + HUGE_EVENTS);
    }

    @Test
    void shortPagesLeaveNothingOut() {
        assertThat(analyst.all("/v1/alerts?limit=500", "/decision/id"))
                .hasSize(WIDE_EVENTS + HUGE_EVENTS)
                .doesNotHaveDuplicates();

        assertThat(analyst.all("/v1/decisions?limit=500", "/id"))
                .hasSize(WIDE_EVENTS + HUGE_EVENTS)
                .doesNotHaveDuplicates();
    }

    @Test
    void aDecisionSaysThatItsOldestRevisionsAreLeftOut() {
        JsonNode revised = analyst.get("/v1/decisions/login/huge_9");
        assertThat(Analyst.texts(revised.path("revisions"), "/revision")).containsExactly("2");
        assertThat(revised.path("complete").asBoolean(true)).isFalse();
    }

    @Test
    void manyReadersAtOnceAreServedOrToldToWait() throws Exception {
        List<Callable<Integer>> calls = Stream.of(
                        "/v1/alerts?userId=huge",
                        "/v1/decisions?field=userId&value=huge",
                        "/v1/entities?field=userId&value=huge")
                .<Callable<Integer>>map(
                        path -> () -> analyst.send("GET", path, null).status())
                .flatMap(call -> nCopies(5, call).stream())
                .toList();
        ExecutorService callers = Executors.newCachedThreadPool();
        List<Integer> statuses = new ArrayList<>();
        for (Future<Integer> call : callers.invokeAll(calls)) {
            statuses.add(call.get());
        }
        callers.shutdown();
        assertThat(statuses).contains(200).isSubsetOf(200, 429);
    }

    @Test
    void aCallerWhoHangsUpGivesBackTheTurn() throws Exception {
        URI alert = stack.connection().url(ALERT);
        String request = "GET /v1/alerts?userId=huge HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\n\r\n"
                .formatted(stack.connection().key("analyst"));
        for (int call = 0; call < 10; call++) {
            try (Socket socket = new Socket(alert.getHost(), alert.getPort())) {
                socket.getOutputStream().write(request.getBytes(UTF_8));
                if (call % 2 == 1) {
                    assertThat(socket.getInputStream().readNBytes(12))
                            .asString(UTF_8)
                            .isEqualTo("HTTP/1.1 200");
                }
            }
        }
    }

    private static void write(KafkaProducer<String, byte[]> producer, ObjectNode model, String id, int revision) {
        model.put("id", id).put("revision", revision).withObject("/event").put("id", id);
        Decision decision = Json.read(Json.bytes(model), Decision.class);
        byte[] record = Wire.write(new DeciderOutput.Decided(decision, id, null, Engine.VERSION));
        var unused = producer.send(
                new ProducerRecord<>(Topic.DECISIONS.topicName(), decision.key().text(), record));
    }
}

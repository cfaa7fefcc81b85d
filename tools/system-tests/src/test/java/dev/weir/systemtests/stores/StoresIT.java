package dev.weir.systemtests.stores;

import static dev.weir.cli.client.Service.ALERT;
import static dev.weir.cli.client.Service.INGEST;
import static dev.weir.systemtests.fixture.Api.expect;
import static dev.weir.systemtests.fixture.Api.fields;
import static dev.weir.systemtests.fixture.Api.fresh;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.cli.client.HttpReply;
import dev.weir.cli.client.Service;
import dev.weir.model.json.Json;
import dev.weir.model.log.DeadLetter;
import dev.weir.model.log.Topic;
import dev.weir.stack.process.Programs;
import dev.weir.stack.up.Ports;
import dev.weir.systemtests.browser.Prerequisites;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Await;
import dev.weir.systemtests.fixture.Cli;
import dev.weir.systemtests.fixture.ExtraService;
import dev.weir.systemtests.fixture.Stack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What operators do to Kafka and Redis. It harms the stack, which is therefore a private one. */
class StoresIT {
    private static Stack stack;
    private final Api api = stack.api();

    @BeforeAll
    static void start() {
        stack = Stack.startPrivate(Map.of());
    }

    @AfterAll
    static void stop() {
        stack.close();
    }

    @AfterEach
    void paymentsAreDecidedAgain() {
        stack.awaitReady();
    }

    @Test
    void afterAFailoverEveryConnectionLeavesTheDemotedServer() throws IOException {
        Prerequisites.require(
                Programs.find("redis-server", System.getenv()).isPresent(), "a replica needs redis-server on the PATH");
        int address = stack.ports().redis();
        int spare = stack.ports().shop();
        int aside = stack.ports().demoWebhooks();
        Map<String, Long> processes = stack.connection().pids();
        String earlier = api.pay().path("id").asText();
        Process replica = startReplica(spare);
        try {
            failOver(address, spare, aside);

            Await.until(
                    "a subscriber on the new primary", () -> clients(address).contains("sub=1"));
            // What remains is the link to the new primary, and this very question.
            Await.until(
                    "no service on the demoted server",
                    () -> clients(aside)
                                    .lines()
                                    .filter(line -> line.startsWith("id="))
                                    .count()
                            == 2);
            stack.awaitReady();
            assertThat(api.latest(earlier).path("id").asText()).isEqualTo(earlier);
            api.enlist("block", "userId", fresh("user"));
            assertThat(stack.connection().pids()).isEqualTo(processes);

            failOver(address, aside, spare);
        } finally {
            replica.destroyForcibly().onExit().join();
        }
    }

    @Test
    void aFullRedisIsDownUntilItHasRoom() {
        List<Service> users = List.of(INGEST, ALERT);
        users.forEach(service -> assertThat(metric(service, "weir_redis_up")).isEqualTo(1));
        assertThat(stack.redis("CONFIG SET maxmemory 1")).isTrue();
        try {
            for (Service service : users) {
                Await.until("a gauge of 0", () -> metric(service, "weir_redis_up") == 0);
                Await.until("health to give the cause", () -> health(service).contains("OOM command not allowed"));
                assertThat(api.call(service, "GET", "/q/health/ready", null, "admin")
                                .status())
                        .isEqualTo(service == INGEST ? 200 : 503);
            }
            expect(202, api.post(fields("id", fresh("tx"), "amount", 1, "currency", "USD"), 10_000));
        } finally {
            stack.redis("CONFIG SET maxmemory 0");
        }
        Await.until("a gauge of 1", () -> metric(INGEST, "weir_redis_up") == 1);
    }

    @Test
    void redisKeepsItsSizeAndWhatItDropsIsStillAnswered() {
        api.policy(Api.NO_RULES);
        Map<String, String> notes = IntStream.range(0, 14).boxed().collect(toMap(i -> "n" + i, i -> "x".repeat(4_000)));
        JsonNode first = api.pay();
        IntStream.range(0, 1_400).parallel().forEach(n -> api.pay("attributes", notes));

        String id = first.path("id").asText();
        assertThat(number("HEXISTS weir:v1:recent-events transaction/" + id)).isZero();
        assertThat(number("MEMORY USAGE weir:v1:recent-events SAMPLES 0")).isBetween(60L << 20, 70L << 20);
        assertThat(api.pay("id", id)).isEqualTo(first);
    }

    @Test
    void aRedisThatWouldEvictStopsAStartAndIsDownForThoseThatRun() throws IOException {
        String advice = "change its maxmemory-policy from volatile-lru to noeviction";
        assertThat(stack.redis("CONFIG SET maxmemory-policy volatile-lru")).isTrue();
        try (ExtraService ingest = new ExtraService(stack, INGEST, Map.of())) {
            assertThat(ingest.refusal()).contains(advice);
            Await.until("health to give the cause", () -> health(ALERT).contains(advice));
        } finally {
            stack.redis("CONFIG SET maxmemory-policy noeviction");
        }
    }

    @Test
    void recordsThatExpireUnreadAreReportedAndNewPaymentsGoOn() throws Exception {
        double before = metric(ALERT, "weir_log_gaps_total");
        stack.pause("alert-service");
        try {
            dropUnread(Topic.ENRICHED);
            dropUnread(Topic.DECISIONS);
        } finally {
            stack.resume("alert-service");
        }

        Set<String> silent = new HashSet<>(Set.of("decider", "decisions"));
        try (var letters = stack.kafka().consumer(Map.of("auto.offset.reset", "earliest"))) {
            letters.assign(List.of(new TopicPartition(Topic.DEAD_LETTERS.topicName(), 0)));
            Await.until("each reader's dead letter", () -> {
                for (var record : letters.poll(Duration.ofMillis(100))) {
                    DeadLetter letter = Json.read(record.value(), DeadLetter.class);
                    if (letter.cause().contains("are gone from Kafka")) {
                        silent.remove(letter.reader());
                    }
                }
                return silent.isEmpty();
            });
        }
        assertThat(metric(ALERT, "weir_log_gaps_total")).isGreaterThanOrEqualTo(before + 2);
        assertThat(api.pay().path("revision").asInt()).isEqualTo(1);
    }

    @Test
    void anInstanceWithNeitherRedisNorLedgerDecidesAndLaterRebuildsTheLedger() throws Exception {
        long version = api.policy("{lists: [block], rules: [{id: listed, when: lists.block, then: block}]}");
        String user = fresh("user");
        api.enlist("block", "userId", user);
        Map<String, JsonNode> before = new HashMap<>();
        for (String path : List.of("/v1/lists", "/v1/lists/block/entries", "/v1/policy/versions", "/v1/audit")) {
            before.put(path, Api.expect(200, api.call(ALERT, "GET", path, null, "admin")));
        }
        Path folder = Cli.scratch("ledger").resolve("not there yet");
        Map<String, String> down = Map.of(
                "WEIR_DATABASE_URL", "sqlite:" + folder.resolve("ledger.db"),
                "WEIR_REDIS_URL", "redis://" + Ports.HOST + ":" + stack.ports().shop());
        stack.pause("alert-service");
        try (ExtraService alone = new ExtraService(stack, ALERT, down)) {
            api.post(Api.fields("id", fresh("tx"), "amount", 1, "currency", "USD", "userId", user), 0);
            alone.awaitHealth("decider", 503);
            Await.until("a verdict", () -> alone.get("/q/metrics").body().contains("_total{verdict=\"block\"} 1.0"));
            List<HttpReply> refused = List.of(
                    alone.get("/v1/export"),
                    alone.get("/v1/alerts/export"),
                    alone.api().call(ALERT, "PUT", "/v1/policy", Api.NO_RULES, "admin"),
                    alone.api()
                            .call(
                                    ALERT,
                                    "DELETE",
                                    "/v1/lists/block/entries?field=userId&value=" + user,
                                    null,
                                    "admin"));
            assertThat(refused)
                    .extracting(reply -> Api.expect(503, reply).path("code").asText())
                    .containsOnly("ledger_unavailable");

            Files.createDirectories(folder);
            before.forEach((path, expected) -> {
                HttpReply first = Await.value(
                        "an answer to " + path,
                        () -> Optional.of(alone.get(path)).filter(reply -> reply.status() != 503));
                assertThat(Api.expect(200, first)).isEqualTo(expected);
            });
        } finally {
            stack.resume("alert-service");
        }
        stack.awaitReady();
        assertThat(api.pay().path("policyVersion").asLong()).isEqualTo(version);
    }

    @Test
    void aWeekOfFactsStopsTheStartUntilTheTopicsCommandLengthensIt() throws Exception {
        configure(Topic.ENRICHED, "retention.ms", "604800000");
        try (ExtraService alert = new ExtraService(stack, ALERT, Map.of())) {
            assertThat(alert.refusal()).contains("topic weir.enriched keeps only 7d", "weir topics --create");
        }
        assertThat(stack.weir("topics").expect(1).out()).contains("needs retention.ms=3283200000");
        stack.weir("topics", "--create").expect(0);
        stack.weir("topics").expect(0);
    }

    @Test
    void topicsThatLimitBytesStopAStart() throws Exception {
        configure(Topic.DECISIONS, "max.message.bytes", "1048588");
        configure(Topic.EVENTS, "retention.bytes", "1073741824");
        try (ExtraService ingest = new ExtraService(stack, INGEST, Map.of())) {
            assertThat(ingest.refusal())
                    .contains("weir.decisions needs max.message.bytes=8388608", "weir.events needs retention.bytes=-1");
        } finally {
            configure(Topic.DECISIONS, "max.message.bytes", "8388608");
            configure(Topic.EVENTS, "retention.bytes", "-1");
        }
    }

    /** A stopped reader still gets the answer to its last fetch, so this writes more than one fetch brings. */
    private static void dropUnread(Topic topic) throws Exception {
        try (var producer = stack.kafka().producer(Map.of());
                Admin admin = stack.kafka().admin()) {
            long last = 0;
            for (int i = 0; i < 3; i++) {
                last = producer.send(new ProducerRecord<>(topic.topicName(), 0, "filler", new byte[700_000]))
                        .get()
                        .offset();
            }
            admin.deleteRecords(
                            Map.of(new TopicPartition(topic.topicName(), 0), RecordsToDelete.beforeOffset(last + 1)))
                    .all()
                    .get();
        }
    }

    private static void configure(Topic topic, String name, String value) throws Exception {
        try (Admin admin = stack.kafka().admin()) {
            admin.incrementalAlterConfigs(Map.of(
                            new ConfigResource(ConfigResource.Type.TOPIC, topic.topicName()),
                            List.of(new AlterConfigOp(new ConfigEntry(name, value), AlterConfigOp.OpType.SET))))
                    .all()
                    .get();
        }
    }

    /** Swaps the two servers' roles, and then moves the address, as a managed Redis does. Open connections stay. */
    private static void failOver(int address, int replica, int aside) {
        Await.until(
                "a replica in step",
                () -> stack.redis(address, "INFO replication").contains("state=online"));
        assertThat(stack.redis("FAILOVER")).isTrue();
        Await.until(
                "a promotion", () -> stack.redis(replica, "INFO replication").contains("role:master"));
        assertThat(stack.redis("CONFIG SET port " + aside)).isTrue();
        stack.redis(replica, "CONFIG SET port " + address);
        // The demoted server must find the primary under its new port, and be known by its own.
        stack.redis(aside, "REPLICAOF " + Ports.HOST + " " + address);
    }

    private static Process startReplica(int port) throws IOException {
        String password = stack.redisPassword();
        assertThat(stack.redis("CONFIG SET masterauth " + password)).isTrue();
        assertThat(stack.redis("CONFIG SET repl-diskless-sync-delay 0")).isTrue();
        Path folder = Cli.scratch("replica");
        Path config = Files.write(
                folder.resolve("redis.conf"),
                List.of(
                        "bind " + Ports.HOST,
                        "port " + port,
                        "requirepass " + password,
                        "masterauth " + password,
                        "repl-diskless-sync-delay 0",
                        "replicaof " + Ports.HOST + " " + stack.ports().redis()));
        return new ProcessBuilder("redis-server", config.toString())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("redis.log").toFile())
                .start();
    }

    private static long number(String command) {
        return Long.parseLong(stack.redis(stack.ports().redis(), command).replaceAll("\\D", ""));
    }

    private static String clients(int port) {
        return stack.redis(port, "CLIENT LIST");
    }

    private String health(Service service) {
        return api.call(service, "GET", "/q/health/ready", null, "admin").body();
    }

    private double metric(Service service, String name) {
        return api.call(service, "GET", "/q/metrics", null, "admin", Map.of("Accept", "text/plain"))
                .body()
                .lines()
                .filter(line -> line.startsWith(name + " "))
                .mapToDouble(line -> Double.parseDouble(line.substring(name.length())))
                .findFirst()
                .orElseThrow();
    }
}

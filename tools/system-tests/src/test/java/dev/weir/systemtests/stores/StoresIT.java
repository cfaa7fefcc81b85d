package dev.weir.systemtests.stores;

import static dev.weir.cli.client.Service.ALERT;
import static dev.weir.cli.client.Service.INGEST;
import static dev.weir.systemtests.fixture.Api.fresh;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.cli.client.Service;
import dev.weir.cli.process.Programs;
import dev.weir.cli.stack.Ports;
import dev.weir.systemtests.browser.Prerequisites;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Await;
import dev.weir.systemtests.fixture.Cli;
import dev.weir.systemtests.fixture.ExtraService;
import dev.weir.systemtests.fixture.Stack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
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
        stack = Stack.startPrivate(Map.of("WEIR_UP_JAVA_OPTS", Stack.QUICK_START));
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
                        .isEqualTo(503);
            }
        } finally {
            stack.redis("CONFIG SET maxmemory 0");
        }
        Await.until("a gauge of 1", () -> metric(INGEST, "weir_redis_up") == 1);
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

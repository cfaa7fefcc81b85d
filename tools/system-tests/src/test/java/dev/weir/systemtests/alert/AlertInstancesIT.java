package dev.weir.systemtests.alert;

import static dev.weir.systemtests.fixture.Api.fields;
import static dev.weir.systemtests.fixture.Api.fresh;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Await;
import dev.weir.systemtests.fixture.Cli;
import dev.weir.systemtests.fixture.Stack;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A second alert-service beside the stack's own. */
class AlertInstancesIT {
    private final Stack stack = Stack.shared();
    private final Api api = stack.api();
    private final Analyst analyst = new Analyst(api);
    private final Path log = Cli.scratch("alert").resolve("second.log");

    @Test
    void twoInstancesCountEachEventOnceAndEitherMayBeKilled() throws Exception {
        String rule = fresh("rule");
        String user = fresh("user");
        api.policy("rules: [{id: %s, when: 'true', then: review}]".formatted(rule));
        Process second = start("31d");
        try {
            Await.until("the second instance", () -> !second.isAlive() || logged().contains("Listening on"));
            assertThat(second.isAlive()).as(logged()).isTrue();
            IntStream.range(0, 100).parallel().forEach(n -> api.pay("userId", user));
            stack.kill("alert-service");
            Map<String, Object> orphan = fields("id", fresh("tx"), "amount", 1, "currency", "USD", "userId", user);
            Await.until(
                    "a decision after the kill", () -> api.post(orphan, 1_000).status() == 200);
        } finally {
            second.destroy();
            second.waitFor();
            stack.awaitReady();
        }

        assertThat(analyst.all("/v1/alerts?userId=" + user, "/decision/id"))
                .hasSize(101)
                .doesNotHaveDuplicates();
        assertThat(analyst.get("/v1/statistics").at("/total/rules/" + rule).asInt())
                .isEqualTo(101);
    }

    @Test
    void anInstanceRefusesAHistoryShorterThanTheLivePolicyNeeds() throws Exception {
        api.policy(
                "{features: {n: {fn: count, by: ip, within: 30d}}, rules: [{id: r, when: features.n > 9, then: review}]}");
        Process second = start("7d");
        try {
            Await.until("the instance to give up", () -> !second.isAlive());
        } finally {
            second.destroyForcibly();
        }

        assertThat(second.exitValue()).isNotZero();
        assertThat(logged()).contains("WEIR_HISTORY is 7d, but the live policy's feature n looks back 30d");
    }

    private Process start(String history) throws IOException {
        JsonNode secrets = RedisConsole.secrets(stack);
        ProcessBuilder builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-jar",
                Cli.HOME
                        .resolve("alert-service/target/quarkus-app/quarkus-run.jar")
                        .toString());
        Map<String, String> environment = builder.environment();
        environment.keySet().removeIf(name -> name.startsWith("WEIR_"));
        secrets.path("keys")
                .forEachEntry(
                        (role, key) -> environment.put("WEIR_KEYS_" + role.toUpperCase(Locale.ROOT), key.asText()));
        environment.putAll(Map.of(
                "WEIR_HISTORY",
                history,
                "WEIR_CARD_HASH_KEY",
                secrets.path("cardHashKey").asText(),
                "WEIR_KAFKA_BOOTSTRAP_SERVERS",
                stack.connection().kafka(),
                "WEIR_REDIS_URL",
                "redis://:" + secrets.path("redisPassword").asText() + "@127.0.0.1:"
                        + stack.ports().redis(),
                "WEIR_WEBHOOKS_ALLOWED_RANGES",
                "127.0.0.0/8",
                "QUARKUS_HTTP_HOST",
                "127.0.0.1",
                "QUARKUS_HTTP_PORT",
                "0"));
        return builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    }

    private String logged() {
        try {
            return new String(Files.readAllBytes(log), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

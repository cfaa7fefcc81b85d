package dev.weir.systemtests.ingest;

import static dev.weir.cli.client.Service.INGEST;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.cli.CommandFailedException;
import dev.weir.cli.client.Reply;
import dev.weir.cli.client.StackClient;
import dev.weir.cli.stack.Ports;
import dev.weir.model.json.Json;
import dev.weir.systemtests.fixture.Await;
import dev.weir.systemtests.fixture.Cli;
import dev.weir.systemtests.fixture.Stack;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;

/** One more ingest-service, started by hand beside a stack's own. */
final class ExtraIngest implements AutoCloseable {
    private final Path log = Cli.scratch("ingest").resolve("ingest.log");
    private final Process process;
    private final StackClient client;

    ExtraIngest(Stack stack, Map<String, String> settings) throws IOException {
        Ports ports = Ports.anyFree();
        ProcessBuilder builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-jar",
                Cli.HOME
                        .resolve("ingest-service/target/quarkus-app/quarkus-run.jar")
                        .toString());
        JsonNode secrets =
                Json.MAPPER.readTree(stack.dir().resolve("secrets.json").toFile());
        Map<String, String> environment = builder.environment();
        stack.connection()
                .keys()
                .forEach((role, key) -> environment.put("WEIR_KEYS_" + role.toUpperCase(Locale.ROOT), key));
        environment.put("WEIR_CARD_HASH_KEY", secrets.path("cardHashKey").asText());
        environment.put("WEIR_KAFKA_BOOTSTRAP_SERVERS", stack.connection().kafka());
        environment.put("WEIR_REDIS_URL", stack.connection().redis());
        environment.put("QUARKUS_HTTP_HOST", Ports.HOST);
        environment.put("QUARKUS_HTTP_PORT", String.valueOf(ports.of(INGEST)));
        environment.putAll(settings);
        process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        client = new StackClient(ports.url(INGEST), stack.connection().key("gateway"), Duration.ZERO);
    }

    void awaitReady() {
        Await.until("a ready instance; see " + log, () -> {
            try {
                return get("/q/health/ready").isSuccess();
            } catch (CommandFailedException notListening) {
                return false;
            }
        });
    }

    Reply post(Map<String, Object> payment, int waitMillis) {
        return client.send("POST", "/v1/transactions?wait=" + waitMillis, payment);
    }

    Reply get(String path) {
        return client.send("GET", path, new byte[0], Map.of());
    }

    /** Sends SIGTERM. */
    void beginShutdown() {
        process.destroy();
    }

    String log() {
        try {
            return Files.readString(log);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String logAfterExit() {
        Await.until("the instance's exit", () -> !process.isAlive());
        return log();
    }

    @Override
    public void close() {
        process.destroyForcibly();
    }
}

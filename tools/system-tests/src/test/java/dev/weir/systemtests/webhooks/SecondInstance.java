package dev.weir.systemtests.webhooks;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.cli.CommandFailedException;
import dev.weir.cli.client.Connection;
import dev.weir.cli.client.StackClient;
import dev.weir.model.json.Json;
import dev.weir.systemtests.fixture.Await;
import dev.weir.systemtests.fixture.Cli;
import dev.weir.systemtests.fixture.Stack;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;

/** One more alert-service on a stack's Kafka and Redis. */
public final class SecondInstance implements AutoCloseable {
    private final Process process;
    private final URI url;
    private final StackClient client;

    public SecondInstance(Stack stack) throws IOException {
        int port = freePort();
        Connection connection = stack.connection();
        JsonNode secrets =
                Json.MAPPER.readTree(stack.dir().resolve("secrets.json").toFile());
        ProcessBuilder builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:TieredStopAtLevel=1",
                "-jar",
                Cli.HOME
                        .resolve("alert-service/target/quarkus-app/quarkus-run.jar")
                        .toString());
        Map<String, String> environment = builder.environment();
        environment.keySet().removeIf(name -> name.startsWith("WEIR_"));
        connection.keys().forEach((role, key) -> environment.put("WEIR_KEYS_" + role.toUpperCase(Locale.ROOT), key));
        environment.putAll(Map.of(
                "WEIR_CARD_HASH_KEY", secrets.path("cardHashKey").asText(),
                "WEIR_KAFKA_BOOTSTRAP_SERVERS", connection.kafka(),
                "WEIR_REDIS_URL", connection.redis(),
                "WEIR_WEBHOOKS_ALLOWED_RANGES", "127.0.0.0/8,::1/128",
                "QUARKUS_HTTP_HOST", "127.0.0.1",
                "QUARKUS_HTTP_PORT", String.valueOf(port)));
        url = URI.create("http://127.0.0.1:" + port);
        client = new StackClient(url, connection.key("admin"), Duration.ZERO);
        process = builder.redirectErrorStream(true)
                .redirectOutput(
                        Cli.scratch("second").resolve("alert-service.log").toFile())
                .start();
        try {
            Await.until("a second alert-service", this::isReady);
        } catch (AssertionError e) {
            process.destroyForcibly();
            throw e;
        }
    }

    public URI url() {
        return url;
    }

    boolean isReady() {
        try {
            return client.send("GET", "/q/health/ready", new byte[0], Map.of()).isSuccess();
        } catch (CommandFailedException notListening) {
            return false;
        }
    }

    @Override
    public void close() {
        process.destroy();
        Await.until("the end of the second alert-service", () -> !process.isAlive());
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}

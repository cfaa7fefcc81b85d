package dev.weir.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.sun.net.httpserver.HttpServer;
import dev.weir.cli.BadInputException;
import dev.weir.cli.CommandFailedException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class StackClientTest {
    private final Queue<Integer> statuses = new ConcurrentLinkedQueue<>();
    private HttpServer server;
    private URI url;

    @BeforeEach
    void serve() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            byte[] body = "{\"detail\": \"as told\"}".getBytes(UTF_8);
            exchange.getResponseHeaders().set("Retry-After", "0");
            exchange.sendResponseHeaders(statuses.remove(), body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        server.start();
        url = URI.create("http://127.0.0.1:" + server.getAddress().getPort());
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void overloadAndOutagesAreRetried() {
        statuses.addAll(List.of(429, 503, 200));
        assertThat(new StackClient(url, "key").get("/").path("detail").asText()).isEqualTo("as told");
        assertThat(statuses).isEmpty();
    }

    @Test
    void aRefusalIsBadInputAndIsNotRetried() {
        statuses.addAll(List.of(403, 200));
        assertThatExceptionOfType(BadInputException.class)
                .isThrownBy(() -> new StackClient(url, "key").get("/"))
                .withMessage("as told (HTTP 403)");
    }

    @Test
    void anOutageThatOutlastsThePatienceIsAFailure() {
        statuses.add(503);
        assertThatExceptionOfType(CommandFailedException.class)
                .isThrownBy(() -> new StackClient(url, "key", Duration.ZERO).get("/"))
                .withMessage("as told (HTTP 503)");
    }
}

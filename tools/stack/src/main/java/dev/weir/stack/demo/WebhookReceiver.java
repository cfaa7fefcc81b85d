package dev.weir.stack.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.fasterxml.jackson.databind.JsonNode;
import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import com.standardwebhooks.exceptions.WebhookVerificationException;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.weir.cli.CommandFailedException;
import dev.weir.cli.client.StackClient;
import dev.weir.model.json.Json;
import dev.weir.stack.up.Ports;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;

/** A merchant's webhook endpoint. It queues the messages whose signatures verify, and refuses all others. */
final class WebhookReceiver implements AutoCloseable {
    private static final int MAX_KEPT = 100;
    private static final int MAX_BODY_BYTES = 1 << 20;
    private static final int PATIENCE_SECONDS = 30;

    private final HttpServer server;
    private final Webhook verifier;
    private final BlockingQueue<JsonNode> verified = new ArrayBlockingQueue<>(MAX_KEPT);

    private WebhookReceiver(HttpServer server, Webhook verifier) {
        this.server = server;
        this.verifier = verifier;
    }

    static WebhookReceiver register(StackClient admin, int port) throws IOException {
        JsonNode endpoint = admin.post("/v1/webhooks", Map.of("url", "http://" + Ports.HOST + ":" + port + "/weir"));
        Webhook verifier;
        try {
            verifier = new Webhook(endpoint.path("secret").asText());
        } catch (EmptyWebhookSecretException e) {
            throw new CommandFailedException("the new webhook endpoint got no secret", e);
        }
        WebhookReceiver receiver = new WebhookReceiver(HttpServer.create(Ports.address(port), 0), verifier);
        receiver.server.createContext("/weir", receiver::receive);
        receiver.server.start();
        return receiver;
    }

    /** Waits for the message about this revision of a decision, and passes over those before it. */
    JsonNode await(JsonNode decision) throws InterruptedException {
        long deadline = System.nanoTime() + SECONDS.toNanos(PATIENCE_SECONDS);
        while (System.nanoTime() - deadline < 0) {
            JsonNode message = verified.poll(deadline - System.nanoTime(), NANOSECONDS);
            if (message != null && isSameRevision(message.path("data"), decision)) {
                return message;
            }
        }
        throw new CommandFailedException(
                "no verified webhook came for " + decision.path("id").asText());
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private static boolean isSameRevision(JsonNode one, JsonNode other) {
        return one.path("id").equals(other.path("id")) && one.path("revision").equals(other.path("revision"));
    }

    private void receive(HttpExchange exchange) throws IOException {
        try (exchange) {
            String body = new String(exchange.getRequestBody().readNBytes(MAX_BODY_BYTES), UTF_8);
            try {
                verifier.verify(body, exchange.getRequestHeaders());
            } catch (WebhookVerificationException e) {
                exchange.sendResponseHeaders(401, -1);
                return;
            }
            // Once the story is over, nobody takes them and the queue stays full.
            verified.offer(Json.MAPPER.readTree(body));
            exchange.sendResponseHeaders(204, -1);
        }
    }
}

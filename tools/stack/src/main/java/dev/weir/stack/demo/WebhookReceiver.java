package dev.weir.stack.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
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
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;

/** A merchant's webhook endpoint. It keeps the latest messages whose signatures verify, and refuses all others. */
final class WebhookReceiver implements AutoCloseable {
    private static final int MAX_KEPT = 100;
    private static final int MAX_BODY_BYTES = 1 << 20;
    private static final int PATIENCE_SECONDS = 30;

    private final HttpServer server;
    private final Webhook verifier;
    private final Deque<JsonNode> verified = new ArrayDeque<>();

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

    /** Waits for the message about this revision of a decision. */
    synchronized JsonNode await(JsonNode decision) throws InterruptedException {
        long began = System.nanoTime();
        while (System.nanoTime() - began < SECONDS.toNanos(PATIENCE_SECONDS)) {
            Optional<JsonNode> found = verified.stream()
                    .filter(message -> isSameRevision(message.path("data"), decision))
                    .findFirst();
            if (found.isPresent()) {
                return found.get();
            }
            SECONDS.timedWait(this, 1);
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
            keep(Json.MAPPER.readTree(body));
            exchange.sendResponseHeaders(204, -1);
        }
    }

    private synchronized void keep(JsonNode message) {
        if (verified.size() == MAX_KEPT) {
            verified.removeFirst();
        }
        verified.addLast(message);
        notifyAll();
    }
}

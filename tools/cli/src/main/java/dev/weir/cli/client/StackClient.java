package dev.weir.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.cli.CommandFailedException;
import dev.weir.model.json.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.BodyHandlers;
import java.net.http.HttpResponse.BodySubscribers;
import java.time.Duration;
import java.util.Map;

/**
 * Calls one service with one key. It tries again after a 429 or a 503, and after a lost connection to a service that has
 * answered before, so every call must be safe to repeat. Thread-safe.
 */
public final class StackClient {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final Duration REPLY_TIMEOUT = Duration.ofSeconds(60);
    private static final Duration RETRY_DELAY = Duration.ofSeconds(1);
    private static final Map<String, String> JSON = Map.of("Content-Type", "application/json");
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(10))
            .build();

    private final URI base;
    private final String key;
    private final Duration patience;
    private final Duration replyTimeout;
    private volatile boolean hasAnswered;

    public StackClient(URI base, String key) {
        this(base, key, PATIENCE);
    }

    /** With no patience, it makes each call once. */
    public StackClient(URI base, String key, Duration patience) {
        this(base, key, patience, REPLY_TIMEOUT);
    }

    private StackClient(URI base, String key, Duration patience, Duration replyTimeout) {
        this.replyTimeout = replyTimeout;
        this.base = base;
        this.key = key;
        this.patience = patience;
    }

    public StackClient withPatience(Duration other) {
        return new StackClient(base, key, other, replyTimeout);
    }

    /** For a call that is known to be slow. */
    public StackClient withReplyTimeout(Duration other) {
        return new StackClient(base, key, patience, other);
    }

    /** Makes any text safe as one segment of a path or one value of a query. */
    public static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    /** Throws as {@link HttpReply#json} does. */
    public JsonNode get(String path) {
        return send("GET", path, new byte[0], Map.of()).json();
    }

    /** Sends the body as JSON, and throws as {@link HttpReply#json} does. */
    public JsonNode post(String path, Object body) {
        return send("POST", path, body).json();
    }

    /** Sends the body as JSON, and leaves the status to the caller. */
    public HttpReply send(String method, String path, Object body) {
        return send(method, path, Json.bytes(body), JSON);
    }

    public HttpReply send(String method, String path, byte[] body, Map<String, String> headers) {
        HttpResponse<String> response = send(method, path, body, headers, BodyHandlers.ofString(UTF_8));
        return new HttpReply(response.statusCode(), response.headers(), response.body());
    }

    /** Like {@link #post}, for a reply of any length. The caller closes it. */
    public InputStream postForStream(String path, Object body) throws IOException {
        HttpResponse<InputStream> response = send(
                "POST",
                path,
                Json.bytes(body),
                JSON,
                reply -> reply.statusCode() == 200
                        ? BodySubscribers.ofInputStream()
                        : BodySubscribers.mapping(BodySubscribers.ofByteArray(), ByteArrayInputStream::new));
        if (response.statusCode() != 200) {
            String problem = new String(response.body().readAllBytes(), UTF_8);
            throw new HttpReply(response.statusCode(), response.headers(), problem).failure();
        }
        return response.body();
    }

    private <T> HttpResponse<T> send(
            String method, String path, byte[] body, Map<String, String> headers, BodyHandler<T> reader) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(base + path))
                .method(method, body.length == 0 ? BodyPublishers.noBody() : BodyPublishers.ofByteArray(body))
                .timeout(replyTimeout)
                .header("Authorization", "Bearer " + key);
        headers.forEach(request::setHeader);
        try {
            return sendPatiently(request.build(), reader);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CommandFailedException("interrupted while calling " + base, e);
        }
    }

    private <T> HttpResponse<T> sendPatiently(HttpRequest request, BodyHandler<T> reader) throws InterruptedException {
        long began = System.nanoTime();
        while (true) {
            Duration delay = RETRY_DELAY;
            try {
                HttpResponse<T> reply = HTTP.send(request, reader);
                hasAnswered = true;
                delay = retryAfter(reply);
                if ((reply.statusCode() != 429 && reply.statusCode() != 503) || !canWait(began, delay)) {
                    return reply;
                }
            } catch (IOException e) {
                if (!hasAnswered || !canWait(began, delay)) {
                    throw new CommandFailedException(
                            "no answer from %s: is the stack running? (%s)".formatted(base, e), e);
                }
            }
            Thread.sleep(delay.toMillis());
        }
    }

    private boolean canWait(long beganNanos, Duration delay) {
        return delay.plusNanos(System.nanoTime() - beganNanos).compareTo(patience) < 0;
    }

    private static Duration retryAfter(HttpResponse<?> reply) {
        return reply.headers()
                .firstValue("Retry-After")
                .filter(seconds -> seconds.matches("[0-9]{1,6}"))
                .map(seconds -> Duration.ofSeconds(Long.parseLong(seconds)))
                .orElse(RETRY_DELAY);
    }
}

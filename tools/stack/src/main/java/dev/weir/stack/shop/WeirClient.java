package dev.weir.stack.shop;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.model.json.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Map;

/** Makes one call to Weir, and sorts the reply as the gateway guide does. Only this class holds the gateway key. */
record WeirClient(URI ingest, String gatewayKey) {
    sealed interface Reply {}

    record Decided(JsonNode decision) implements Reply {}

    /** Weir has the payment, but no decision yet. */
    record Pending() implements Reply {}

    /** Weir may or may not have the payment. The same call must be made again, but not before this time has passed. */
    record Unavailable(Duration retryAfter) implements Reply {}

    /** The call is wrong, and would be so again. */
    record Refused(String detail) implements Reply {}

    private static final Duration WAIT = Duration.ofMillis(500);
    private static final Duration TIMEOUT = WAIT.plusSeconds(4);
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(TIMEOUT)
            .build();

    Reply post(Map<String, String> payment) {
        return call(request("/v1/transactions")
                .header("Content-Type", "application/json")
                .POST(BodyPublishers.ofByteArray(Json.bytes(payment))));
    }

    /** The shop's ids need no percent-encoding. */
    Reply get(String id) {
        return call(request("/v1/transactions/" + id));
    }

    @Override
    public String toString() {
        return "WeirClient[" + ingest + "]";
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(ingest + path + "?wait=" + WAIT.toMillis()))
                .timeout(TIMEOUT)
                .header("Authorization", "Bearer " + gatewayKey);
    }

    private static Reply call(HttpRequest.Builder request) {
        try {
            HttpResponse<byte[]> response = HTTP.send(request.build(), BodyHandlers.ofByteArray());
            int status = response.statusCode();
            if (status == 200) {
                return new Decided(Json.MAPPER.readTree(response.body()));
            }
            if (status == 202) {
                return new Pending();
            }
            if (status / 100 == 4 && status != 429) {
                return new Refused(detail(response));
            }
            String seconds = response.headers().firstValue("Retry-After").orElse("");
            return new Unavailable(Duration.ofSeconds(seconds.matches("[0-9]{1,6}") ? Long.parseLong(seconds) : 0));
        } catch (IOException noReply) {
            return new Unavailable(Duration.ZERO);
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
            return new Unavailable(Duration.ZERO);
        }
    }

    private static String detail(HttpResponse<byte[]> response) {
        String status = "HTTP " + response.statusCode();
        try {
            return Json.MAPPER.readTree(response.body()).path("detail").asText(status);
        } catch (IOException notFromWeir) {
            return status;
        }
    }
}

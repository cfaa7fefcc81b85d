package dev.weir.bench.stack;

import dev.weir.bench.load.Latencies;
import dev.weir.bench.report.BenchReport;
import dev.weir.bench.report.WrongAnswerException;
import dev.weir.cli.client.Service;
import dev.weir.stack.up.Ports;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** A gateway: payments with every entity but a visitor, from 100,000 shoppers at 200 merchants, on one thread. */
final class HttpLoad implements AutoCloseable {
    private static final int SHOPPERS = 100_000;
    private static final int MAX_CONNECTIONS = 400;
    private static final Duration PATIENCE = Duration.ofSeconds(90);
    /** A fingerprint is for the payment this many later, so that it is in the log first. */
    private static final int FINGERPRINT_LEAD = 300;

    private final RunningStack stack;
    private final BenchReport report;
    private final String authorization;
    private final Vertx vertx = Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1));
    private final Context loop = vertx.getOrCreateContext();
    private final HttpClient client =
            vertx.createHttpClient(new HttpClientOptions(), new PoolOptions().setHttp1MaxSize(MAX_CONNECTIONS));
    private long payments;

    HttpLoad(RunningStack stack, BenchReport report) {
        this.stack = stack;
        this.report = report;
        this.authorization = "Bearer " + stack.connection().key("gateway");
    }

    long payments() {
        return payments;
    }

    /** A payment counts as answered if it gets its own verdict in the same call. */
    Latencies run(String what, int perSecond, int seconds, boolean fingerprints) throws InterruptedException {
        Latencies latencies = new Latencies(perSecond, perSecond * seconds);
        Semaphore ended = new Semaphore(0);
        AtomicInteger matched = new AtomicInteger();
        long first = payments;
        Map<String, Duration> before = stack.processorTimes();
        latencies.send(number -> loop.runOnContext(unused -> {
            long id = first + number;
            if (fingerprints) {
                post(Service.FINGERPRINT, "/v1/fingerprints", fingerprint(id + FINGERPRINT_LEAD), ended, reply -> {});
            }
            post(Service.INGEST, "/v1/transactions?wait=10000", payment(id), ended, reply -> {
                if (reply.contains("\"id\":\"p" + id + "\"") && reply.contains("\"status\":\"decided\"")) {
                    latencies.answer(number);
                    matched.addAndGet(reply.contains("\"status\":\"matched\"") ? 1 : 0);
                }
            });
        }));
        payments += latencies.requests();
        int calls = latencies.requests() * (fingerprints ? 2 : 1);
        boolean allEnded = ended.tryAcquire(calls, PATIENCE.toSeconds(), TimeUnit.SECONDS);
        WrongAnswerException.check("calls that ended", allEnded ? calls : ended.availablePermits(), calls);
        report.note("  %s: %s, %d with a fingerprint", what, latencies, matched.get());
        report.note("    µs of processor time a payment: %s", cost(before, latencies.requests()));
        return latencies;
    }

    private String cost(Map<String, Duration> before, int requests) {
        return stack.processorTimes().entrySet().stream()
                .map(now -> now.getKey() + " "
                        + now.getValue().minus(before.get(now.getKey())).toNanos() / 1000 / requests)
                .collect(Collectors.joining(", "));
    }

    private void post(Service service, String path, String body, Semaphore ended, Consumer<String> onReply) {
        var unused = client.request(HttpMethod.POST, stack.ports().of(service), Ports.HOST, path)
                .compose(request -> request.putHeader("Authorization", authorization)
                        .putHeader("Content-Type", "application/json")
                        .send(Buffer.buffer(body)))
                .compose(response -> response.body())
                .onSuccess(reply -> onReply.accept(reply.toString()))
                .onComplete(result -> ended.release());
    }

    private static long shopper(long number) {
        return number * 7919 % SHOPPERS;
    }

    private static String payment(long number) {
        long shopper = shopper(number);
        return "{\"id\":\"p" + number + "\",\"amount\":" + (10 + number % 90) + ".50,\"currency\":\"USD\""
                + ",\"userId\":\"u" + shopper + "\",\"deviceId\":\"d" + shopper + "\",\"cardId\":\"c" + shopper
                + "\",\"email\":\"u" + shopper + "@example.com\",\"ip\":\"198." + (18 + shopper / 65536) + "."
                + shopper / 256 % 256 + "." + shopper % 256 + "\",\"bin\":\"" + (400_000 + shopper % 500)
                + "\",\"merchantId\":\"m" + number % 200 + "\"}";
    }

    private static String fingerprint(long number) {
        return "{\"deviceId\":\"d" + shopper(number) + "\",\"version\":\"1.0.0\",\"signals\":{\"userAgent\":"
                + "\"Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/"
                + (120 + number % 20) + ".0.0.0 Safari/537.36\",\"platform\":\"Linux x86_64\"}}";
    }

    @Override
    public void close() {
        vertx.close().toCompletionStage().toCompletableFuture().join();
    }
}

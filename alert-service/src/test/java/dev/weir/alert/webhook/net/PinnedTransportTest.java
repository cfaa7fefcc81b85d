package dev.weir.alert.webhook.net;

import static dev.weir.alert.webhook.net.TargetGuardTest.address;
import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.PfxOptions;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Names come from a fake resolver, and the only server is this test's own, on loopback. */
@Timeout(60)
class PinnedTransportTest {
    private static final Vertx VERTX = Vertx.vertx();
    private static final InetAddress LOOPBACK = address("127.0.0.1");
    private static final AddressRules ONLY_LOOPBACK = new AddressRules(List.of("127.0.0.1/32"));
    private static final TargetGuard GUARD = new TargetGuard(ONLY_LOOPBACK, host -> List.of(LOOPBACK));
    private static final Duration PATIENT = Duration.ofSeconds(30);

    private final List<String> seen = new CopyOnWriteArrayList<>();

    @AfterAll
    static void stop() {
        join(VERTX.close());
    }

    @Test
    void connectsToTheCheckedAddressAndChecksAgainEachTime() {
        int port = serve(request -> request.body().onSuccess(body -> {
            seen.add(request.getHeader("Host") + " " + request.uri() + " " + body);
            request.response().end("ok");
        }));
        Queue<InetAddress> answers = new ArrayDeque<>(List.of(LOOPBACK, address("127.0.0.2")));
        try (Transport transport = open(new TargetGuard(ONLY_LOOPBACK, host -> List.of(answers.remove())), PATIENT)) {
            Post post = post("http://shop.invalid:" + port + "/hook?a=%20b");
            assertThat(transport.send(post).join()).isEqualTo(new PostOutcome.Replied(200, null, "ok"));
            assertThat(transport.send(post).join().toString()).contains("not public");
        }
        assertThat(seen).containsExactly("shop.invalid:" + port + " /hook?a=%20b \"风控 🚨\"");
    }

    @Test
    void neitherAHungLookUpNorHungRequestsToTheSameHostHoldUpAnother() {
        int port = serve(request -> {
            if (request.path().equals("/well")) {
                request.response().end();
            }
        });
        CompletableFuture<List<InetAddress>> hung = new CompletableFuture<>();
        TargetGuard guard =
                new TargetGuard(ONLY_LOOPBACK, host -> host.equals("hung.invalid") ? hung.join() : List.of(LOOPBACK));
        try (Transport transport = open(guard, PATIENT)) {
            List<CompletableFuture<PostOutcome>> stuck = IntStream.range(0, 80)
                    .mapToObj(
                            i -> transport.send(post("http://" + (i % 2 == 0 ? "hung" : "shop") + ".invalid:" + port)))
                    .toList();

            assertThat(transport
                            .send(post("http://shop.invalid:" + port + "/well"))
                            .join())
                    .isEqualTo(new PostOutcome.Replied(200, null, ""));
            assertThat(stuck).noneMatch(CompletableFuture::isDone);
        } finally {
            hung.cancel(true);
        }
    }

    @Test
    void tlsGoesByTheNameInTheUrl(@TempDir Path folder) throws Exception {
        PfxOptions certificate = certificateFor("shop.invalid", folder);
        int port = serve(new HttpServerOptions().setSsl(true).setSni(true).setKeyCertOptions(certificate), request -> {
            seen.add(request.connection().indicatedServerName());
            request.response().end();
        });
        HttpClientOptions trusting = new HttpClientOptions().setTrustOptions(certificate);
        try (Transport transport = new PinnedTransport(VERTX, trusting, GUARD, PATIENT);
                Transport wary = open(GUARD, PATIENT)) {
            assertThat(transport.send(post("https://shop.invalid:" + port)).join())
                    .isEqualTo(new PostOutcome.Replied(200, null, ""));
            assertThat(transport
                            .send(post("https://other.invalid:" + port))
                            .join()
                            .toString())
                    .contains("TLS failed");
            assertThat(wary.send(post("https://shop.invalid:" + port)).join().toString())
                    .contains("TLS failed");
        }
        assertThat(seen).containsExactly("shop.invalid");
    }

    @Test
    void followsNoRedirect() {
        int port = serve(request -> {
            seen.add(request.path());
            request.response()
                    .setStatusCode(303)
                    .putHeader("Location", "/next")
                    .putHeader("Retry-After", "7")
                    .end();
        });
        assertThat(send(GUARD, PATIENT, port)).isEqualTo(new PostOutcome.Replied(303, "7", ""));
        assertThat(seen).containsExactly("/token");
    }

    @Test
    void hangsUpOnAnEndlessReply() {
        CompletableFuture<Boolean> closed = new CompletableFuture<>();
        int port = serve(request -> {
            request.connection().closeHandler(done -> closed.complete(true));
            request.response().setChunked(true).write("x".repeat(100_000));
        });
        try (Transport transport = open(GUARD, PATIENT)) {
            assertThat(transport.send(post("http://shop.invalid:" + port)).join())
                    .isEqualTo(new PostOutcome.Replied(200, null, "x".repeat(PinnedTransport.MAX_REPLY_BYTES)));
            assertThat(closed.join()).isTrue();
        }
    }

    @Test
    void failuresAreBoundedAndNeverQuoteTheUrl() {
        assertThat(send(GUARD, Duration.ofMillis(600), serve(request -> {})))
                .isInstanceOf(PostOutcome.Unreachable.class)
                .asString()
                .doesNotContain("token");
        assertThat(send(GUARD, PATIENT, serve(request -> request.connection().close())))
                .isEqualTo(new PostOutcome.Unreachable("the connection broke, or the reply was not HTTP"));
        TargetGuard unknown = new TargetGuard(ONLY_LOOPBACK, host -> {
            throw new UnknownHostException(host);
        });
        assertThat(send(unknown, PATIENT, serve(request -> {})))
                .isEqualTo(new PostOutcome.Unreachable("the host name does not resolve"));
    }

    private static PostOutcome send(TargetGuard guard, Duration timeout, int port) {
        try (Transport transport = open(guard, timeout)) {
            return transport
                    .send(post("http://shop.invalid:" + port + "/token"))
                    .join();
        }
    }

    private static Transport open(TargetGuard guard, Duration timeout) {
        return new PinnedTransport(VERTX, new HttpClientOptions(), guard, timeout);
    }

    private static Post post(String url) {
        return new Post(TargetUrl.parse(url), Map.of(), "\"风控 🚨\"");
    }

    private static int serve(Handler<HttpServerRequest> handler) {
        return serve(new HttpServerOptions(), handler);
    }

    private static int serve(HttpServerOptions options, Handler<HttpServerRequest> handler) {
        return join(VERTX.createHttpServer(options).requestHandler(handler).listen(0, LOOPBACK.getHostAddress()))
                .actualPort();
    }

    private static PfxOptions certificateFor(String host, Path folder) throws Exception {
        String store = folder.resolve("server.p12").toString();
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        Process process = new ProcessBuilder(
                        keytool,
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=" + host,
                        "-ext",
                        "san=dns:" + host,
                        "-keystore",
                        store,
                        "-storepass",
                        "password")
                .start();
        assertThat(process.waitFor()).isZero();
        return new PfxOptions().setPath(store).setPassword("password");
    }

    private static <T> T join(Future<T> future) {
        return future.toCompletionStage().toCompletableFuture().join();
    }
}

package dev.weir.alert.webhook.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.model.input.InvalidInputException;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.net.SocketAddress;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * Connects to the very address that the guard checked, while the Host header, SNI and the certificate check keep the
 * URL's name. It follows no redirect. No request waits for another's connection.
 */
public final class PinnedTransport implements Transport {
    static final int MAX_REPLY_BYTES = 4096;

    /** Below the five seconds after which common servers drop an idle connection. */
    private static final int KEEP_ALIVE_SECONDS = 3;

    /** An address that swallows packets leaves time for the next. */
    private static final int CONNECTS_PER_TIMEOUT = 3;

    /** Many endpoints may share a host, and one that hangs must not take all its connections. The sender bounds them. */
    private static final int MAX_CONNECTIONS_PER_HOST = 4_096;

    private final Vertx vertx;
    private final LookUps lookUps;
    private final Duration timeout;
    private final HttpClient client;

    public PinnedTransport(Vertx vertx, HttpClientOptions options, TargetGuard guard, Duration timeout) {
        this.vertx = vertx;
        this.lookUps = new LookUps(guard);
        this.timeout = timeout;
        this.client = vertx.createHttpClient(
                new HttpClientOptions(options)
                        .setVerifyHost(true)
                        .setKeepAliveTimeout(KEEP_ALIVE_SECONDS)
                        .setConnectTimeout((int) timeout.toMillis() / CONNECTS_PER_TIMEOUT),
                new PoolOptions().setHttp1MaxSize(MAX_CONNECTIONS_PER_HOST));
    }

    @Override
    public CompletableFuture<PostOutcome> send(Post post) {
        Exchange exchange = new Exchange(post);
        var unused = lookUps.addresses(post.url()).whenComplete(exchange::start);
        return exchange.answer;
    }

    @Override
    public void close() {
        lookUps.close();
        client.close();
    }

    private final class Exchange {
        private final Post post;
        private final CompletableFuture<PostOutcome> answer = new CompletableFuture<>();
        private final long deadline;
        private volatile PostOutcome soFar = new PostOutcome.Unreachable("no reply in time");
        private volatile Runnable hangUp = () -> {};

        Exchange(Post post) {
            this.post = post;
            this.deadline = vertx.setTimer(timeout.toMillis(), timer -> abandon());
        }

        void start(List<InetAddress> addresses, @Nullable Throwable refusal) {
            if (refusal instanceof InvalidInputException invalid) {
                finish(new PostOutcome.Unreachable("the url " + invalid.problem()));
            } else if (refusal != null) {
                fail(refusal);
            } else if (!answer.isDone()) {
                try {
                    connect(addresses).onSuccess(this::write).onFailure(this::fail);
                } catch (RuntimeException e) {
                    fail(e);
                }
            }
        }

        private Future<HttpClientRequest> connect(List<InetAddress> addresses) {
            TargetUrl url = post.url();
            Future<HttpClientRequest> first = client.request(new RequestOptions()
                    .setServer(SocketAddress.inetSocketAddress(new InetSocketAddress(addresses.get(0), url.port())))
                    .setHost(url.host())
                    .setPort(url.port())
                    .setSsl(url.secure())
                    .setMethod(HttpMethod.POST)
                    .setURI(url.pathAndQuery())
                    .setFollowRedirects(false));
            List<InetAddress> others = addresses.subList(1, addresses.size());
            return first.recover(e -> others.isEmpty() || answer.isDone() ? Future.failedFuture(e) : connect(others));
        }

        private void write(HttpClientRequest request) {
            request.exceptionHandler(this::fail);
            hangUp = () -> request.connection().close();
            if (answer.isDone()) {
                hangUp.run();
                return;
            }
            post.headers().forEach(request::putHeader);
            // The reply's handlers are set before it can arrive, whichever thread this is.
            request.response().onSuccess(this::read).onFailure(this::fail);
            request.putHeader("Host", post.url().authority())
                    .putHeader("Content-Type", "application/json; charset=utf-8")
                    .putHeader("User-Agent", "Weir")
                    .end(post.body());
        }

        /** Once the status is known it stands, even if the body is endless or breaks off. */
        private void read(HttpClientResponse response) {
            String retryAfter = response.getHeader("Retry-After");
            Buffer body = Buffer.buffer();
            soFar = new PostOutcome.Replied(response.statusCode(), retryAfter, "");
            response.exceptionHandler(e -> finish(soFar));
            response.endHandler(end -> finish(soFar));
            response.handler(chunk -> {
                body.appendBuffer(chunk, 0, Math.min(chunk.length(), MAX_REPLY_BYTES - body.length()));
                soFar = new PostOutcome.Replied(response.statusCode(), retryAfter, body.toString(UTF_8));
                if (body.length() == MAX_REPLY_BYTES) {
                    abandon();
                }
            });
        }

        private void fail(Throwable e) {
            finish(soFar instanceof PostOutcome.Replied ? soFar : new PostOutcome.Unreachable(describe(e)));
        }

        private void abandon() {
            if (answer.complete(soFar)) {
                vertx.cancelTimer(deadline);
                hangUp.run();
            }
        }

        private void finish(PostOutcome result) {
            vertx.cancelTimer(deadline);
            answer.complete(result);
        }
    }

    private static String describe(Throwable e) {
        if (e instanceof UnknownHostException) {
            return "the host name does not resolve";
        }
        if (e instanceof SSLException) {
            return "TLS failed; check the certificate's name, dates and issuer";
        }
        return e instanceof ConnectException ? "could not connect" : "the connection broke, or the reply was not HTTP";
    }
}

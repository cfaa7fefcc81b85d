package dev.weir.systemtests.console;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.weir.systemtests.tls.SelfSigned;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A load balancer that ends TLS, at its least helpful: it replaces Host, and adds no header that tells of itself. Each
 * request for anything but a static file goes to the next instance.
 */
final class HttpsProxy implements AutoCloseable {
    private static final Set<String> OF_ONE_HOP =
            Set.of("host", "connection", "content-length", "transfer-encoding", "expect", "upgrade");

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final ExecutorService threads = Executors.newFixedThreadPool(6);
    private final AtomicInteger turns = new AtomicInteger();
    private final HttpsServer server =
            HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private volatile List<URI> instances = List.of();

    HttpsProxy() throws IOException, InterruptedException, GeneralSecurityException {
        server.setHttpsConfigurator(new HttpsConfigurator(SelfSigned.make().serverContext()));
        server.setExecutor(threads);
        server.createContext("/", this::forward);
        server.start();
    }

    String url() {
        return "https://127.0.0.1:" + server.getAddress().getPort();
    }

    void balance(URI... others) {
        instances = List.of(others);
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private void forward(HttpExchange exchange) throws IOException {
        try (exchange) {
            HttpResponse<byte[]> reply;
            try {
                reply = client.send(onward(exchange), HttpResponse.BodyHandlers.ofByteArray());
            } catch (IOException | InterruptedException e) {
                exchange.sendResponseHeaders(502, -1);
                return;
            }
            reply.headers().map().forEach((name, values) -> {
                if (isPassedOn(name)) {
                    exchange.getResponseHeaders().put(name, values);
                }
            });
            exchange.sendResponseHeaders(reply.statusCode(), reply.body().length == 0 ? -1 : reply.body().length);
            if (reply.body().length > 0) {
                exchange.getResponseBody().write(reply.body());
            }
        }
    }

    private HttpRequest onward(HttpExchange exchange) throws IOException {
        List<URI> all = instances;
        boolean isStatic = exchange.getRequestURI().getPath().contains(".");
        URI instance = all.get((isStatic ? turns.get() : turns.incrementAndGet()) % all.size());
        HttpRequest.Builder request = HttpRequest.newBuilder(
                        URI.create(instance + exchange.getRequestURI().toString()))
                .method(
                        exchange.getRequestMethod(),
                        HttpRequest.BodyPublishers.ofByteArray(
                                exchange.getRequestBody().readAllBytes()));
        exchange.getRequestHeaders().forEach((name, values) -> {
            if (isPassedOn(name)) {
                values.forEach(value -> request.header(name, value));
            }
        });
        return request.build();
    }

    private static boolean isPassedOn(String header) {
        return !OF_ONE_HOP.contains(header.toLowerCase(Locale.ROOT));
    }
}

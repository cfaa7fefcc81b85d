package dev.weir.stack.shop;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.weir.cli.BadInputException;
import dev.weir.cli.CommandFailedException;
import dev.weir.cli.client.Connection;
import dev.weir.cli.client.Service;
import dev.weir.cli.client.StackClient;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;

/** A checkout page on loopback that uses the SDK as a merchant would. It charges nothing. */
public final class SampleShop implements AutoCloseable {
    private static final int THREADS = 4;
    private static final int MAX_FORM_BYTES = 8192;
    private static final Pattern OWN_HOST = Pattern.compile("(localhost|127\\.0\\.0\\.1)(:\\d+)?");
    private static final Pattern ORDER_PATH = Pattern.compile("/orders/order_[0-9a-f-]{36}");

    private final ExecutorService threads = Executors.newFixedThreadPool(THREADS);
    private final HttpServer server;
    private final ShopGateway gateway;
    private final Html checkout;
    private final String securityPolicy;

    private SampleShop(HttpServer server, Connection stack) {
        URI fingerprints = stack.url(Service.FINGERPRINT);
        this.server = server;
        this.gateway = new ShopGateway(new StackClient(stack.url(Service.INGEST), stack.key("gateway"), Duration.ZERO));
        this.checkout = Pages.checkout(fingerprints, stack.key("sdk"));
        this.securityPolicy =
                "default-src 'self'; script-src %1$s; connect-src %1$s; frame-ancestors 'none'".formatted(fingerprints);
    }

    /** With port 0, any free one. */
    public static SampleShop start(Connection stack, int port) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
        SampleShop shop = new SampleShop(server, stack);
        server.setExecutor(shop.threads);
        server.createContext("/", shop::handle);
        server.start();
        return shop;
    }

    public URI url() {
        return URI.create("http://localhost:" + server.getAddress().getPort() + "/");
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private void handle(HttpExchange exchange) throws IOException {
        try {
            route(exchange);
        } catch (BadInputException e) {
            send(exchange, 422, Pages.problem(String.valueOf(e.getMessage())));
        } catch (CommandFailedException e) {
            send(exchange, 503, Pages.problem(String.valueOf(e.getMessage())));
        } finally {
            exchange.close();
        }
    }

    private void route(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        if (!isOwnPage(exchange)) {
            send(exchange, 403, Pages.problem("Only the shop's own pages may use it."));
        } else if (path.equals("/pay") && exchange.getRequestMethod().equals("POST")) {
            pay(exchange);
        } else if (path.equals("/")) {
            send(exchange, 200, checkout);
        } else if (path.equals("/shop.css")) {
            send(exchange, 200, "text/css", Html.resource("shop.css"));
        } else if (ORDER_PATH.matcher(path).matches()) {
            send(exchange, 200, Pages.order(gateway.decision(path.substring(path.lastIndexOf('/') + 1))));
        } else {
            send(exchange, 404, Pages.problem("There is no such page."));
        }
    }

    /** The shop acts with the gateway key, so another site must not reach it by a form or by a rebound name. */
    private static boolean isOwnPage(HttpExchange exchange) {
        String host = String.valueOf(exchange.getRequestHeaders().getFirst("Host"));
        String origin = exchange.getRequestHeaders().getFirst("Origin");
        return OWN_HOST.matcher(host).matches() && (origin == null || origin.equals("http://" + host));
    }

    private void pay(HttpExchange exchange) throws IOException {
        byte[] form = exchange.getRequestBody().readNBytes(MAX_FORM_BYTES + 1);
        if (form.length > MAX_FORM_BYTES) {
            send(exchange, 413, Pages.problem("The form must be at most " + MAX_FORM_BYTES + " bytes."));
            return;
        }
        String ip = exchange.getRemoteAddress().getAddress().getHostAddress();
        exchange.getResponseHeaders().set("Location", "/orders/" + gateway.pay(new String(form, UTF_8), ip));
        exchange.sendResponseHeaders(303, -1);
    }

    private void send(HttpExchange exchange, int status, Html page) throws IOException {
        send(exchange, status, "text/html", page.markup());
    }

    private void send(HttpExchange exchange, int status, String type, String text) throws IOException {
        byte[] body = text.getBytes(UTF_8);
        exchange.getResponseHeaders().set("Content-Type", type + "; charset=utf-8");
        exchange.getResponseHeaders().set("Content-Security-Policy", securityPolicy);
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
    }
}

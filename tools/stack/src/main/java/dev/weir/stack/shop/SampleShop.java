package dev.weir.stack.shop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.weir.cli.client.Connection;
import dev.weir.cli.client.Service;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A shop on loopback that uses the SDK and the gateway's API as a merchant should. It charges nothing. */
public final class SampleShop implements AutoCloseable {
    private static final int THREADS = 8;
    private static final int MAX_FORM_BYTES = 8192;
    private static final Pattern OWN_HOST = Pattern.compile("(localhost|127\\.0\\.0\\.1)(:\\d+)?");
    private static final Pattern ORDER_PAGE = Pattern.compile("GET /orders/([^/]+)");
    private static final Pattern BANKS_ANSWER = Pattern.compile("POST /orders/([^/]+)/3ds");

    private final ExecutorService requests = Executors.newFixedThreadPool(THREADS);

    /** Apart from the requests, so that a Weir that hangs holds up no page. */
    private final ScheduledExecutorService background = Executors.newScheduledThreadPool(THREADS);

    private final HttpServer server;
    private final Orders orders;
    private final URI fingerprints;
    private final String sdkKey;

    @SuppressWarnings("FutureReturnValueIgnored") // Each task records its own result.
    private SampleShop(HttpServer server, Connection stack) {
        this.server = server;
        this.fingerprints = stack.url(Service.FINGERPRINT);
        this.sdkKey = stack.key("sdk");
        this.orders = new Orders(
                new WeirClient(stack.url(Service.INGEST), stack.key("gateway")),
                (pause, task) -> background.schedule(task, pause.toMillis(), MILLISECONDS));
    }

    /** With port 0, any free one. */
    public static SampleShop start(Connection stack, int port) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
        SampleShop shop = new SampleShop(server, stack);
        server.setExecutor(shop.requests);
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
        requests.shutdownNow();
        background.shutdownNow();
    }

    private void handle(HttpExchange exchange) throws IOException {
        try {
            requireOwnPage(exchange);
            route(exchange);
        } catch (Refusal e) {
            send(exchange, e.status(), Pages.problem(String.valueOf(e.getMessage())));
        } finally {
            exchange.close();
        }
    }

    private void route(HttpExchange exchange) throws IOException {
        String call =
                exchange.getRequestMethod() + " " + exchange.getRequestURI().getPath();
        Matcher orderPage = ORDER_PAGE.matcher(call);
        Matcher banksAnswer = BANKS_ANSWER.matcher(call);
        if (call.equals("GET /")) {
            send(exchange, 200, Pages.checkout(fingerprints, sdkKey, Checkout.newOrderId()));
        } else if (call.equals("GET /shop.css")) {
            send(exchange, 200, "text/css", Html.resource("shop.css"));
        } else if (call.equals("POST /pay")) {
            Checkout checkout = Checkout.read(form(exchange));
            orders.place(checkout, exchange.getRemoteAddress().getAddress().getHostAddress());
            showOrder(exchange, checkout.orderId());
        } else if (banksAnswer.matches()) {
            orders.authenticate(banksAnswer.group(1), form(exchange).equals("result=passed"));
            showOrder(exchange, banksAnswer.group(1));
        } else if (orderPage.matches()) {
            send(exchange, 200, Pages.order(orders.get(orderPage.group(1))));
        } else {
            throw new Refusal(404, "There is no such page.");
        }
    }

    /** The shop acts with the gateway key, so another site must not reach it by a form or by a rebound name. */
    private static void requireOwnPage(HttpExchange exchange) {
        String host = String.valueOf(exchange.getRequestHeaders().getFirst("Host"));
        String origin = exchange.getRequestHeaders().getFirst("Origin");
        if (!OWN_HOST.matcher(host).matches() || (origin != null && !origin.equals("http://" + host))) {
            throw new Refusal(403, "Only the shop's own pages may use it.");
        }
    }

    private static String form(HttpExchange exchange) throws IOException {
        byte[] form = exchange.getRequestBody().readNBytes(MAX_FORM_BYTES + 1);
        if (form.length > MAX_FORM_BYTES) {
            throw new Refusal(413, "The form must be at most " + MAX_FORM_BYTES + " bytes.");
        }
        return new String(form, UTF_8);
    }

    private static void showOrder(HttpExchange exchange, String id) throws IOException {
        exchange.getResponseHeaders().set("Location", "/orders/" + id);
        exchange.sendResponseHeaders(303, -1);
    }

    private void send(HttpExchange exchange, int status, Html page) throws IOException {
        send(exchange, status, "text/html", page.markup());
    }

    private void send(HttpExchange exchange, int status, String type, String text) throws IOException {
        byte[] body = text.getBytes(UTF_8);
        String allowed = "default-src 'self'; script-src %1$s; connect-src %1$s; frame-ancestors 'none'";
        exchange.getResponseHeaders().set("Content-Type", type + "; charset=utf-8");
        exchange.getResponseHeaders().set("Content-Security-Policy", allowed.formatted(fingerprints));
        // No two buyers may share an order's id, but Back must show the same one again, so this is not no-store.
        exchange.getResponseHeaders().set("Cache-Control", "private, no-cache");
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
    }
}

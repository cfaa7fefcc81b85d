package dev.weir.systemtests.devices;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Page;
import com.sun.net.httpserver.HttpServer;
import dev.weir.cli.client.Connection;
import dev.weir.cli.client.Service;
import dev.weir.model.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A page on an origin of its own, and the reports that it makes. In its markup, WEIR and KEY are the stack's. */
final class MerchantSite implements AutoCloseable {
    static final String TAG = "<script async src='WEIR/v1/sdk.js' data-key='KEY'></script>";

    private static final String BODY = """
            <form action="/paid"><input type="hidden" name="weirDeviceId"><button id="pay">Pay</button></form>
            <form onsubmit="return false"><button id="search">Search</button></form>""";

    private final Map<String, String> files = new ConcurrentHashMap<>();
    private final List<JsonNode> sent = new ArrayList<>();
    private final HttpServer server;
    private final Connection stack;
    private final Page page;
    private int accepted;

    MerchantSite(Connection stack, Page page) throws IOException {
        this.stack = stack;
        this.page = page;
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            String path = exchange.getRequestURI().getPath();
            byte[] body = files.getOrDefault(path, "Paid").getBytes(UTF_8);
            String type = path.endsWith(".js") ? "text/javascript" : "text/html";
            exchange.getResponseHeaders().set("Content-Type", type + "; charset=utf-8");
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        server.start();
        page.onRequest(request -> {
            if (request.url().contains("/v1/fingerprints")) {
                sent.add(Json.read(request.postDataBuffer(), JsonNode.class));
            }
        });
        page.onResponse(response -> accepted += response.status() == 202 ? 1 : 0);
    }

    void serve(String path, String content) {
        files.put(path, content);
    }

    void open(String head) {
        String filled =
                head.replace("WEIR", stack.url(Service.FINGERPRINT).toString()).replace("KEY", stack.key("sdk"));
        serve("/", "<!doctype html><head>" + filled + "</head><body>" + BODY);
        page.navigate("http://localhost:" + server.getAddress().getPort() + "/");
    }

    /** Lets the page's due timers run first, so that a report which should not be made would show. */
    List<JsonNode> sent() {
        page.evaluate("new Promise(done => setTimeout(done)).then(() => fetch('/settled')).then(() => true)");
        return sent;
    }

    /** Waits until the service has taken this many reports, and returns the last of them. */
    JsonNode accepted(int count) {
        page.waitForCondition(() -> accepted >= count);
        return sent.get(count - 1);
    }

    String field() {
        return page.inputValue("[name=weirDeviceId]");
    }

    @Override
    public void close() {
        server.stop(0);
    }
}

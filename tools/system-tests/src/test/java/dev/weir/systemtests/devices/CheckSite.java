package dev.weir.systemtests.devices;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.weir.cli.client.Connection;
import dev.weir.cli.client.Service;
import dev.weir.model.Resources;
import dev.weir.model.json.Json;
import dev.weir.systemtests.browser.Prerequisites;
import dev.weir.systemtests.fixture.Await;
import dev.weir.systemtests.fixture.Cli;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A shop on an origin of its own. Its first page runs sdk/checks.mjs, and posts the results back. */
final class CheckSite implements AutoCloseable {
    /** @param device one of which Weir must have a fingerprint, if the check names any */
    record Result(String name, String failure, String device) {}

    private static final String FORMS = """
            <form action="/paid"><input type="hidden" name="weirDeviceId"><button id="pay">Pay</button></form>
            <form onsubmit="return false"><button id="search">Search</button></form>""";

    private final String fingerprintJs = library("@fingerprintjs/fingerprintjs/dist/fp.min.js");
    private final String thumbmarkJs = library("@thumbmarkjs/thumbmarkjs/dist/thumbmark.umd.js");
    private final Connection stack;
    private final HttpServer server;
    private volatile List<Result> results;

    CheckSite(Connection stack) throws IOException {
        this.stack = stack;
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::serve);
        server.createContext("/broken", HttpExchange::close);
        server.createContext("/silent", exchange -> {});
        server.start();
    }

    URI url() {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/");
    }

    List<Result> awaitResults() {
        return Await.value("the results of the checks", () -> Optional.ofNullable(results));
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void serve(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        if (path.equals("/results")) {
            results = List.of(Json.read(exchange.getRequestBody().readAllBytes(), Result[].class));
        }
        String text = switch (path) {
            case "/" -> "<!doctype html><body><script type='module' src='/checks.mjs'></script>";
            case "/checks.mjs", "/harness.mjs" -> Resources.text(CheckSite.class, "/sdk" + path);
            case "/fingerprintjs.js" -> fingerprintJs;
            case "/thumbmarkjs.js" -> thumbmarkJs;
            case "/checkout" ->
                checkout(URLDecoder.decode(exchange.getRequestURI().getRawQuery(), UTF_8));
            default -> "Done";
        };
        byte[] body = text.getBytes(UTF_8);
        String type = path.endsWith("js") ? "text/javascript" : "text/html";
        exchange.getResponseHeaders().set("Content-Type", type + "; charset=utf-8");
        exchange.sendResponseHeaders(200, body.length);
        exchange.getResponseBody().write(body);
        exchange.close();
    }

    private String checkout(String head) {
        return "<!doctype html><head>%s</head><body>%s"
                .formatted(
                        head.replace("WEIR", stack.url(Service.FINGERPRINT).toString())
                                .replace("KEY", stack.key("sdk")),
                        FORMS);
    }

    private static String library(String name) throws IOException {
        Path file = Cli.HOME.resolve("fingerprint-service/node_modules").resolve(name);
        Prerequisites.require(Files.exists(file), "no " + name + ": run 'npm ci' in fingerprint-service");
        return Files.readString(file);
    }
}

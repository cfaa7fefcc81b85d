package dev.weir.cli.subject;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.weir.cli.Weir;
import dev.weir.model.json.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SubjectCommandsTest {
    private static final String EXPORT = "{'events':[{'amount':19.90,'name':'Zoë','complete':true}]";

    @TempDir
    Path folder;

    /** By the last part of the path. */
    private final Map<String, String> replies = new ConcurrentHashMap<>();

    private final Map<String, JsonNode> requests = new ConcurrentHashMap<>();
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();
    private HttpServer service;

    @BeforeEach
    void startService() throws IOException {
        service = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        service.createContext("/v1/subjects/", exchange -> {
            String call = exchange.getRequestURI().getPath().replace("/v1/subjects/", "");
            requests.put(call, Json.read(exchange.getRequestBody().readAllBytes(), JsonNode.class));
            exchange.sendResponseHeaders(replies.containsKey(call) ? 200 : 403, 0);
            String reply = replies.getOrDefault(call, "{'detail':'this needs an admin key'}");
            exchange.getResponseBody().write(reply.replace('\'', '"').getBytes(UTF_8));
            exchange.close();
        });
        service.start();
    }

    @AfterEach
    void stopService() {
        service.stop(0);
    }

    @Test
    void anExportIsCopiedExactly() {
        replies.put("export", EXPORT + ",'complete':true}");

        assertThat(run("export", "--merchant", "shop")).as(err.toString()).isZero();

        assertThat(out.toString()).contains("19.90", "Zoë").endsWith("}\n");
        assertThat(requests.get("export"))
                .isEqualTo(Json.MAPPER.valueToTree(Map.of("field", "userId", "value", "ann", "merchantId", "shop")));
    }

    @Test
    void anExportThatIsRefusedOrCutShortLeavesNoFile() {
        Path file = folder.resolve("ann.json");

        assertThat(run("export", "--out", file.toString())).isEqualTo(2);
        for (String cut : new String[] {EXPORT, EXPORT + "}", ""}) {
            replies.put("export", cut);
            assertThat(run("export", "--out", file.toString())).as(cut).isEqualTo(1);
        }
        assertThat(err.toString()).contains("needs an admin key", "not complete");
        assertThat(folder).isEmptyDirectory();

        replies.put("export", EXPORT + ",'complete':true}");
        assertThat(run("export", "--out", file.toString())).isZero();
        assertThat(file).content(UTF_8).contains("Zoë");
    }

    @Test
    void anErasureShowsWhatWillGoAndADryRunStopsThere() {
        replies.put(
                "preview",
                "{'events':3,'listEntries':1,'identifiers':[{'field':'email','value':'a@example.com'}],"
                        + "'sharedIdentifiers':[{'field':'ip','value':'192.0.2.1'}],'identifiersTruncated':true}");
        replies.put("erasure", "{'time':'2027-01-01T00:00:00.000Z','events':4,'profiles':1,'listEntries':1}");

        assertThat(run("erase", "--dry-run")).isZero();
        assertThat(out.toString())
                .contains("3 events", "email a@example.com", "unless you give --lists: 1")
                .containsSubsequence("other events have too", "ip 192.0.2.1", "more values than are shown");
        assertThat(requests).containsOnlyKeys("preview");

        assertThat(run("erase", "--lists", "--yes")).isZero();
        assertThat(out.toString()).contains("4 events, 0 comments, 1 profile and 1 list entry.");
        assertThat(requests.get("erasure").path("lists").asBoolean()).isTrue();
    }

    @Test
    void anEmptyMerchantDoesNotMeanEveryMerchant() {
        assertThat(run("erase", "--yes", "--merchant", "")).isEqualTo(2);

        assertThat(requests).isEmpty();
    }

    private int run(String command, String... more) {
        String url = "http://127.0.0.1:" + service.getAddress().getPort();
        Stream<String> usual = Stream.of("subject", command, "--field", "userId", "ann", "--url", url, "--key", "k");
        return Weir.run(
                new PrintWriter(out),
                new PrintWriter(err),
                Stream.concat(usual, Stream.of(more)).toArray(String[]::new));
    }
}

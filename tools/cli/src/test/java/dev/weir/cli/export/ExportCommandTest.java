package dev.weir.cli.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import dev.weir.cli.Weir;
import dev.weir.model.json.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportCommandTest {
    private static final String PAYMENT = """
            {'label':'fraud','labelTime':'2027-01-03T00:00:00.000Z','decision':{'type':'transaction','id':'=A1',
             'time':'2027-01-01T00:00:00.000Z','verdict':'block','score':-5,'reasons':[{'rule':'a'},{'rule':'b'}],
             'lists':[{'list':'block'}],'features':{'n':1,'last':[{'ip':'::1'}]},'event':{'amount':19.90,'bin':'012345'}}}""";
    private static final String IMPORTED = """
            {'decision':{'type':'login','id':'b','time':'2027-01-02T00:00:00.000Z','status':'imported',
             'event':{'attributes':{'note':'Zoë,\\n风控'}}}}""";

    @TempDir
    Path folder;

    private final Queue<Map.Entry<Integer, String>> replies = new ConcurrentLinkedQueue<>();
    private final List<String> queries = new CopyOnWriteArrayList<>();
    private final StringWriter said = new StringWriter();
    private HttpServer service;

    @BeforeEach
    void startService() throws IOException {
        service = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        service.createContext("/v1/export", exchange -> {
            queries.add(String.valueOf(exchange.getRequestURI().getQuery()));
            Map.Entry<Integer, String> reply = replies.remove();
            exchange.getResponseHeaders().add("Retry-After", "5");
            exchange.sendResponseHeaders(reply.getKey(), 0);
            exchange.getResponseBody().write(reply.getValue().replace('\'', '"').getBytes(UTF_8));
            exchange.close();
        });
        service.start();
    }

    @AfterEach
    void stopService() {
        service.stop(0);
    }

    @Test
    void aCsvFileHasTheColumnsOfAllPagesAndKeepsTextAsText() throws IOException {
        page(PAYMENT, "'more'");
        page(IMPORTED, "null");

        assertThat(run("all.csv", "--from", "2027-01-01T01:00:00+01:00"))
                .as(said.toString())
                .isZero();

        assertThat(queries)
                .containsExactly("from=2027-01-01T00:00:00.000Z", "until=2027-01-04T00:00:00.000Z&after=more");
        List<NamedCsvRecord> rows =
                CsvReader.builder()
                        .ofNamedCsvRecord(
                                Files.readString(folder.resolve("all.csv")).substring(1))
                        .stream()
                        .toList();
        assertThat(rows).hasSize(2);
        assertThat(rows.get(0).getHeader())
                .startsWith("id", "type", "time", "verdict", "label", "labelTime")
                .endsWith(
                        "event.amount",
                        "event.attributes.note",
                        "event.bin",
                        "features.last",
                        "features.n",
                        "lists.block");
        assertThat(rows.get(0).getFields())
                .containsSubsequence("'=A1", "block", "fraud", "-5", "a b")
                .endsWith("19.90", "", "'012345", "[{\"ip\":\"::1\"}]", "1", "true");
        assertThat(rows.get(1).getFields()).contains("imported").endsWith("", "Zoë,\n风控", "", "", "", "");
        assertThat(folder.toFile().list()).containsExactly("all.csv");
        assertThat(said.toString()).contains("Wrote 2 events");
    }

    @Test
    void aMerchantIsAskedForOnEveryPageAndItsRulesKeepItsName() throws IOException {
        String own = "'actions':['request_3ds'],'merchantFeatures':{'n':7},'reasons':[{'rule':'a','merchantId':'a&b'},";
        page(PAYMENT.replace("'reasons':[", own), "'more'");
        page(IMPORTED, "null");

        assertThat(run("one.jsonl", "--merchant", "a&b")).isZero();

        assertThat(queries).hasSize(2).allMatch(query -> query.contains("merchantId=a&b"));
        assertThat(Files.readAllLines(folder.resolve("one.jsonl")).get(0).replace('"', '\''))
                .contains("'rules':'a&b/a a b'", "'actions':'request_3ds'", "'merchantFeatures.n':7", "'features.n':1");
    }

    @Test
    void jsonLinesKeepTheTypes() throws IOException {
        page(PAYMENT + "," + IMPORTED, "null");

        assertThat(run("all.jsonl")).isZero();

        List<String> lines = Files.readAllLines(folder.resolve("all.jsonl"));
        assertThat(lines.get(0)).startsWith("{\"id\":\"=A1\"").contains("\"event.amount\":19.90", "\"features.n\":1");
        assertThat(Json.MAPPER
                        .readValue(lines.get(1), JsonNode.class)
                        .path("verdict")
                        .isNull())
                .isTrue();
    }

    @Test
    void aFailureLeavesTheOldFile() throws IOException {
        Path old = Files.writeString(folder.resolve("all.csv"), "old");
        replies.add(Map.entry(503, "{'detail':'the ledger is still being filled'}"));
        page(PAYMENT, "'more'");
        replies.add(Map.entry(500, "{}"));
        String paths =
                IntStream.range(0, 16_384).mapToObj(n -> "'a" + n + "':1").collect(joining(","));
        page(PAYMENT.replace("'n':1", paths), "null");

        assertThat(List.of(run("all.csv"), run("all.csv"), run("all.csv"))).containsExactly(1, 1, 2);

        assertThat(said.toString()).contains("still being filled", "HTTP 500", ".jsonl");
        assertThat(old).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("all.csv");
    }

    @Test
    void badOptionsAreRefusedBeforeAnyCall() {
        assertThat(run("all.xlsx")).isEqualTo(2);
        assertThat(run("all.csv", "--from", "yesterday")).isEqualTo(2);
        assertThat(run("all.csv", "--from", "2027-01-02T00:00:00Z", "--until", "2027-01-01T00:00:00Z"))
                .isEqualTo(2);
        assertThat(run("nowhere/all.csv")).isEqualTo(2);
        assertThat(queries).isEmpty();
    }

    private void page(String items, String next) {
        replies.add(
                Map.entry(200, "{'items':[%s],'next':%s,'until':'2027-01-04T00:00:00.000Z'}".formatted(items, next)));
    }

    private int run(String file, String... more) {
        String url = "http://127.0.0.1:" + service.getAddress().getPort();
        Stream<String> usual =
                Stream.of("export", "--out", folder.resolve(file).toString(), "--url", url, "--key", "k");
        return Weir.run(
                new PrintWriter(said),
                new PrintWriter(said),
                Stream.concat(usual, Stream.of(more)).toArray(String[]::new));
    }
}

package dev.weir.systemtests.ledger;

import static dev.weir.cli.client.Service.ALERT;
import static dev.weir.systemtests.fixture.Api.expect;
import static dev.weir.systemtests.fixture.Api.fields;
import static dev.weir.systemtests.fixture.Api.fresh;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.model.json.Json;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Cli;
import dev.weir.systemtests.fixture.Stack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ExportIT {
    /** More than one page. */
    private static final int PAYMENTS = 520;

    private final Stack stack = Stack.shared();
    private final Api api = stack.api();

    @Test
    void everyEventInTheRangeIsThereOnceWithItsFeaturesAndItsLabel() throws IOException {
        api.policy("""
                features: {n: {fn: count, by: userId, within: 1h}}
                rules: [{id: first, when: features.n == 1, then: review}]
                """);
        String user = fresh("user");
        JsonNode first = api.pay("userId", user);
        IntStream.range(1, PAYMENTS).parallel().forEach(n -> api.pay("userId", user));
        String resolution = "/v1/alerts/transaction/" + first.path("id").asText() + "/resolution";
        expect(200, api.call(ALERT, "POST", resolution, fields("status", "fraud"), "analyst"));
        String until = api.pay("userId", user).path("time").asText();
        Path file = Cli.scratch("export").resolve("events.jsonl");

        stack.weir("export", "--out", file, "--from", first.path("time").asText(), "--until", until)
                .expect(0);

        List<JsonNode> rows = Files.readAllLines(file).stream()
                .map(line -> Json.read(line.getBytes(UTF_8), JsonNode.class))
                .filter(row -> row.path("event.userId").asText().equals(user))
                .toList();
        assertThat(rows.stream().map(row -> row.path("features.n").asInt()))
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.rangeClosed(1, PAYMENTS).boxed().toList());
        assertThat(rows.stream().map(row -> row.path("time").asText())).isSorted();
        assertThat(rows.stream().filter(row -> row.hasNonNull("label") && row.hasNonNull("labelTime")))
                .extracting(
                        row -> row.path("id").asText() + " " + row.path("label").asText())
                .containsExactly(first.path("id").asText() + " fraud");
    }
}

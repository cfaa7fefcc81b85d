package dev.weir.systemtests.stack;

import static dev.weir.cli.client.Service.ALERT;
import static dev.weir.systemtests.fixture.Api.expect;
import static dev.weir.systemtests.fixture.Api.fresh;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.cli.client.Connection;
import dev.weir.stack.up.Ports;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Await;
import dev.weir.systemtests.fixture.Cli;
import dev.weir.systemtests.fixture.Stack;
import java.io.IOException;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The promises of "weir up". */
class UpIT {
    private final Stack stack = Stack.shared();
    private final Api api = stack.api();

    @Test
    void aFolderInUseIsRefusedAndItsStackRunsOn() {
        Cli.Result second = stack.weir("up", "--port", Ports.anyFree().first()).expect(2);
        assertThat(second.err()).contains(stack.dir() + " is in use");
        assertThat(api.pay().path("status").asText()).isEqualTo("decided");
    }

    @Test
    void aPortInUseIsRefused() throws IOException {
        Ports ports = Ports.anyFree();
        try (ServerSocket taken = new ServerSocket()) {
            taken.bind(Ports.address(ports.kafka()));
            Cli.Result refused = Cli.run("up", "--dir", Cli.scratch("port"), "--port", ports.first());
            assertThat(refused.expect(2).err()).contains("port " + ports.kafka() + " is in use");
        }
    }

    @Test
    void secretsAreInNoCommandLineAndTheFolderIsPrivate() throws IOException {
        Connection connection = stack.connection();
        for (ProcessHandle process : processes()) {
            assertThat(process.info().commandLine().orElseThrow())
                    .doesNotContain(connection.keys().values())
                    .doesNotContain(connection.redis());
        }
        assertThat(mode(stack.dir())).isEqualTo("rwx------");
        assertThat(mode(stack.dir().resolve(Connection.FILE_NAME))).isEqualTo("rw-------");
    }

    @Test
    void topicsReportsARetentionShorterThanHistory() {
        assertThat(stack.weir("topics").expect(0).out()).containsPattern("weir.events +1 +ok");
        Cli.Result longer = Cli.run(Map.of("WEIR_HISTORY", "93d"), "topics", "--dir", stack.dir());
        assertThat(longer.expect(1).out())
                .containsPattern("weir.events +1 +needs retention.ms=8640000000")
                .containsPattern("weir.control +1 +needs delete.retention.ms=8640000000");
    }

    @Test
    void aKilledKafkaComesBackWithAllThatItAcknowledged() {
        String card = fresh("card");
        api.policy("features: {n: {fn: count, by: cardId, within: 1h}}\n" + Api.NO_RULES);
        api.pay("cardId", card);
        stack.kill("kafka");
        stack.awaitReady();
        assertThat(api.pay("cardId", card).at("/features/n").asInt()).isEqualTo(2);
    }

    @Test
    void aStopAndAKillLeaveNoProcessAndARestartKeepsEverything() {
        String card = fresh("card");
        long version = api.policy("""
                features: {n: {fn: count, by: cardId, within: 1h}}
                rules: [{id: all, events: ["*"], when: "true", then: review}]
                """);
        JsonNode before = api.pay("cardId", card);
        Map<String, String> keys = stack.connection().keys();
        Path connectionFile = stack.dir().resolve(Connection.FILE_NAME);

        List<ProcessHandle> stopped = processes();
        assertThat(stack.stop()).isZero();
        assertThat(stopped).noneMatch(ProcessHandle::isAlive);
        assertThat(connectionFile).doesNotExist();
        stack.start();
        assertThat(api.pay("cardId", card).at("/features/n").asInt()).isEqualTo(2);

        List<ProcessHandle> orphans = processes();
        stack.pause("join-job");
        stack.killUp();
        // An orphan stays a zombie until init collects it, and a zombie has no command.
        Await.until(
                "no orphans",
                () -> orphans.stream()
                        .allMatch(process -> process.info().command().isEmpty()));
        Await.until("no connection file", () -> !Files.exists(connectionFile));
        stack.start();

        JsonNode alerts = expect(200, api.call(ALERT, "GET", "/v1/alerts?rule=all", null, "analyst"));
        assertThat(alerts.findValuesAsText("type")).contains("transaction").doesNotContain("weir.probe");
        JsonNode after = api.pay("cardId", card);
        assertThat(after.at("/features/n").asInt()).isEqualTo(3);
        assertThat(after.path("policyVersion").asLong()).isEqualTo(version);
        assertThat(api.latest(before.path("id").asText())).isEqualTo(before);
        assertThat(stack.connection().keys()).isEqualTo(keys);
    }

    private List<ProcessHandle> processes() {
        return stack.connection().pids().values().stream()
                .map(pid -> ProcessHandle.of(pid).orElseThrow())
                .toList();
    }

    private static String mode(Path path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
    }
}

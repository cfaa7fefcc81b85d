package dev.weir.systemtests.ledger;

import static dev.weir.cli.client.Service.ALERT;
import static dev.weir.cli.client.Service.INGEST;
import static dev.weir.systemtests.fixture.Api.expect;
import static dev.weir.systemtests.fixture.Api.fields;
import static dev.weir.systemtests.fixture.Api.fresh;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.cli.client.HttpReply;
import dev.weir.model.log.Topic;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Await;
import dev.weir.systemtests.fixture.Cli;
import dev.weir.systemtests.fixture.ExtraService;
import dev.weir.systemtests.fixture.Postgres;
import dev.weir.systemtests.fixture.Stack;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

/**
 * A ledger that is filled from Kafka, or restored as the manual says, gives the answers of one that was never lost. The
 * stack keeps that one, in SQLite, and a second console runs on each of the others.
 */
class BackupIT {
    private static final String POLICY = """
            lists: [block]
            features: {n: {fn: count, by: userId, within: %s}}
            rules:
              - {id: large, when: event.amount >= 100, then: review}
              - {id: trial, when: features.n > 2, then: block, shadow: true}
            """;
    /** A user who is in the backups, and is erased after they are taken. */
    private static final String ERASED = "grace";

    private static final TopicPartition DECISIONS = new TopicPartition(Topic.DECISIONS.topicName(), 0);

    private final Path folder = Cli.scratch("backup");

    @Test
    void anEmptyLedgerFillsAndAnOldBackupCatchesUp() throws Exception {
        Postgres.assumeServer();
        try (Stack stack = Stack.startPrivate(Map.of());
                Admin kafka = stack.kafka().admin()) {
            work(stack.api(), "early", "1h");
            long earlyEnd = kafka.listOffsets(Map.of(DECISIONS, OffsetSpec.latest()))
                    .partitionResult(DECISIONS)
                    .get()
                    .offset();
            String filled = Postgres.newDatabase().orElseThrow();
            assertSameAnswers(stack, filled);

            Path dump = folder.resolve("ledger.dump");
            Cli.program("pg_dump", "--format=custom", "--file", dump, "--dbname", filled)
                    .expect(0);
            Path copy = folder.resolve("ledger.db");
            Cli.program("sqlite3", stack.dir().resolve("data/ledger/ledger.db"), "VACUUM INTO '" + copy + "'")
                    .expect(0);

            work(stack.api(), "late", "2h");
            resolve(stack.api(), "early_1", "legitimate");
            Map<String, Object> erasure = fields("field", "userId", "value", ERASED, "lists", true);
            expect(200, stack.api().call(ALERT, "POST", "/v1/subjects/erasure", erasure, "admin"));
            assertThat(get(stack.api(), "/v1/export").body()).doesNotContain(ERASED);
            // From here on, only the backups have the early decisions.
            kafka.deleteRecords(Map.of(DECISIONS, RecordsToDelete.beforeOffset(earlyEnd)))
                    .all()
                    .get();

            String restored = Postgres.newDatabase().orElseThrow();
            Cli.program("pg_restore", "--no-owner", "--single-transaction", "--dbname", restored, dump)
                    .expect(0);
            assertSameAnswers(stack, restored);
            assertSameAnswers(stack, "sqlite:" + copy);
        }
    }

    /** A little of everything that the ledger holds. */
    private static void work(Api api, String prefix, String window) {
        api.policy(POLICY.formatted(window));
        Map<String, Object> past = fields("type", "login", "id", prefix + "_past", "userId", "ada");
        Instant then = Instant.now().minus(Duration.ofDays(2));
        assertThat(api.call(INGEST, "POST", "/v1/history", List.of(fields("time", then, "event", past)), "admin")
                        .isSuccess())
                .isTrue();
        IntStream.range(0, 20)
                .forEach(n ->
                        api.pay("id", prefix + "_" + n, "userId", "ada", "cardId", "c" + n % 3, "amount", n * 100));
        String device = fresh("device");
        api.pay("id", prefix + "_revised", "userId", "ada", "deviceId", device);
        api.fingerprint(device, 50);
        api.revision(prefix + "_revised", 2);
        api.enlist("block", "cardId", prefix);
        api.enlist("block", "userId", ERASED, "reason", prefix);
        resolve(
                api,
                api.pay("id", prefix + "_hers", "userId", ERASED, "amount", 100)
                        .path("id")
                        .asText(),
                "fraud");
        resolve(api, prefix + "_1", "fraud");
    }

    private static void resolve(Api api, String id, String status) {
        String path = "/v1/alerts/transaction/" + id + "/resolution";
        expect(200, api.call(ALERT, "POST", path, fields("status", status, "comment", "Checked"), "analyst"));
    }

    private static void assertSameAnswers(Stack stack, String ledger) throws IOException {
        String now = Instant.now().toString();
        Map<String, JsonNode> expected = Stream.of(
                        "/v1/export?until=" + now,
                        "/v1/decisions?userId=ada&limit=500",
                        "/v1/decisions?shadow=trial&limit=500",
                        "/v1/decisions/transaction/early_revised",
                        "/v1/alerts?status=open&limit=500",
                        "/v1/alerts/transaction/early_1",
                        "/v1/alerts/transaction/early_hers",
                        "/v1/entities?field=userId&value=" + ERASED,
                        "/v1/entities?field=userId&value=ada",
                        "/v1/entities/graph?field=cardId&value=c1",
                        "/v1/statistics?until=" + now,
                        "/v1/lists",
                        "/v1/lists/block/entries",
                        "/v1/policy/versions",
                        "/v1/audit?limit=500")
                .collect(toMap(path -> path, path -> expect(200, get(stack.api(), path))));
        assertThat(expected.get("/v1/export?until=" + now).findValuesAsText("id"))
                .contains("early_past", "early_0", "early_revised");

        try (ExtraService console =
                new ExtraService(stack, ALERT, Map.of("WEIR_ALERT_ROLE", "console", "WEIR_DATABASE_URL", ledger))) {
            console.awaitReady();
            // An export is refused for as long as any answer is partial.
            Await.value(
                    "a whole ledger",
                    () -> Optional.of(get(console.api(), "/v1/export")).filter(HttpReply::isSuccess));
            expected.forEach((path, answer) -> assertThat(expect(200, get(console.api(), path)))
                    .as("%s from %s", path, ledger)
                    .isEqualTo(answer));
        }
    }

    private static HttpReply get(Api api, String path) {
        return api.call(ALERT, "GET", path, null, "admin");
    }
}

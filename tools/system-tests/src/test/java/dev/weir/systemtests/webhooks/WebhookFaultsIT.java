package dev.weir.systemtests.webhooks;

import static dev.weir.systemtests.fixture.Api.expect;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.ledger.Database;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Await;
import dev.weir.systemtests.fixture.Stack;
import dev.weir.systemtests.webhooks.Receiver.Answer;
import dev.weir.systemtests.webhooks.Receiver.Message;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class WebhookFaultsIT {
    private final Stack stack = Stack.shared();
    private final Api api = stack.api();

    @BeforeAll
    static void flagLargeAmounts() {
        Stack.shared().api().policy(WebhookIT.POLICY);
    }

    @Test
    void aLedgerThatIsRestoredUnderARunningServiceCatchesUpAndSendsNothingOld() {
        try (Receiver hook = new Receiver(api);
                Database ledger = new Database("sqlite:" + stack.dir().resolve("data/ledger/ledger.db"))) {
            hook.answer(message -> Answer.of(500));
            List<String> before = pay(20);
            hook.awaitLog("pending", 20);
            onWebhookRows(ledger, "CREATE TABLE old_%1$s AS SELECT * FROM %1$s WHERE %2$s");

            hook.answer(message -> Answer.of(200));
            hook.awaitLog("delivered", 20);
            int sent = hook.messages().size();
            hook.answer(message -> Answer.of(500));
            String pending = pay(1).get(0);
            hook.await(sent + 1);

            onWebhookRows(
                    ledger,
                    "DELETE FROM %1$s WHERE %2$s",
                    "INSERT INTO %1$s SELECT * FROM old_%1$s",
                    "DROP TABLE old_%1$s");
            hook.answer(message -> Answer.of(200));
            pay(1);
            assertThat(hook.awaitLog("delivered", 22).findValuesAsText("id")).contains(pending);
            assertThat(hook.messages().stream().skip(sent).map(Message::eventId))
                    .doesNotContainAnyElementsOf(before);
        }
    }

    @Test
    void aHungRedisHoldsUpNoDelivery() {
        try (Receiver hook = new Receiver(api)) {
            hook.answer(message -> Answer.of(500));
            pay(1);
            hook.await(1);
            stack.pause("redis");
            try {
                hook.answer(message -> Answer.of(200));
                hook.awaitLog("delivered", 1);
            } finally {
                stack.resume("redis");
                stack.awaitReady();
            }
        }
    }

    @Test
    void twoInstancesSendEachOnceAndOneTakesOverFromTheOtherWhenItIsKilled() throws IOException {
        try (Receiver hook = new Receiver(api)) {
            // The first instance holds the lease before the second starts.
            expect(202, hook.call("POST", "/test", null));
            hook.awaitLog("delivered", 1);
            try (SecondInstance second = new SecondInstance(stack)) {
                List<String> before = pay(30);
                hook.awaitLog("delivered", 31);
                hook.answer(message -> Answer.NEVER);
                String inFlight = pay(1).get(0);
                Message interrupted = hook.await(32).get(31);

                hook.answer(message -> Answer.of(200));
                stack.kill("alert-service");
                Message repeated = hook.await(33).get(32);
                assertThat(repeated.eventId()).isEqualTo(inFlight);
                assertThat(repeated.webhookId()).isEqualTo(interrupted.webhookId());
                assertThat(hook.messages()).extracting(Message::eventId).containsOnlyOnceElementsOf(before);
                second.awaitReady();
            } finally {
                stack.awaitReady();
            }
            hook.awaitLog("delivered", 32);
        }
    }

    @Test
    void noSecretOrTokenReachesAStoreOrALog() throws IOException {
        try (Receiver hook = new Receiver(api)) {
            hook.answer(message -> Answer.of(410));
            pay(1);
            Await.until(
                    "a disabled endpoint",
                    () -> hook.call("GET", "", null).body().contains("HTTP 410"));
            assertThat(filesWith(hook.id())).isNotEmpty();
            assertThat(filesWith(hook.token, hook.secret().replace("whsec_", "")))
                    .isEmpty();
        }
    }

    /** One transaction. Each statement takes a table, and the condition for the webhooks' rows in it. */
    private static void onWebhookRows(Database ledger, String... statements) {
        ledger.write("webhooks", sql -> {
            for (String table : List.of("webhook_endpoints", "webhook_deliveries", "webhook_lease", "offsets")) {
                String rows = table.equals("offsets") ? "follower = 'webhooks'" : "true";
                Stream.of(statements).forEach(statement -> sql.execute(statement.formatted(table, rows)));
            }
            return true;
        });
    }

    private List<String> pay(int count) {
        return Stream.generate(() -> api.pay().path("id").asText()).limit(count).toList();
    }

    /** Of the logs, Kafka's segments, Redis's append-only files and the ledger. */
    private List<Path> filesWith(String... texts) throws IOException {
        List<Path> found = new ArrayList<>();
        Files.walkFileTree(stack.dir(), new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
                if (file.toString().matches(".*\\.(log|aof|db|db-wal)")) {
                    try {
                        if (Stream.of(texts).anyMatch(Files.readString(file, ISO_8859_1)::contains)) {
                            found.add(file);
                        }
                    } catch (NoSuchFileException rolledOver) {
                        return FileVisitResult.CONTINUE;
                    }
                }
                return FileVisitResult.CONTINUE;
            }

            /** The job deletes its old checkpoints meanwhile. */
            @Override
            public FileVisitResult visitFileFailed(Path file, IOException e) {
                return FileVisitResult.CONTINUE;
            }
        });
        return found;
    }
}

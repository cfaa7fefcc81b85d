package dev.weir.systemtests.subjects;

import static dev.weir.cli.client.Service.ALERT;
import static dev.weir.systemtests.fixture.Api.expect;
import static dev.weir.systemtests.fixture.Api.fields;
import static dev.weir.systemtests.fixture.Api.fired;
import static dev.weir.systemtests.fixture.Api.fresh;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.luben.zstd.ZstdInputStream;
import dev.weir.model.log.Topic;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Await;
import dev.weir.systemtests.fixture.Cli;
import dev.weir.systemtests.fixture.Stack;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Erases a person, shortens the topics' retention to seconds, and searches every file of the stack's folder. */
@EnabledIfSystemProperty(named = "weir.slow", matches = "true", disabledReason = "it runs with -Dweir.slow")
class ForgettingIT {
    private static final String POLICY = """
            lists: [block]
            features:
              before: {fn: last, n: 3, by: ip, within: 1h}
              frauds: {fn: last, n: 3, label: fraud, by: merchantId, within: 90d}
            rules:
              - {id: known, when: profile.name != '', then: review}
              - {id: blocked, when: lists.block, then: block}
            """;
    private static final List<Topic> EXPIRING =
            List.of(Topic.EVENTS, Topic.FINGERPRINTS, Topic.ENRICHED, Topic.DECISIONS);
    private static final byte[] ZSTD_FRAME = {0x28, (byte) 0xb5, 0x2f, (byte) 0xfd};

    private final String marker = fresh("erased").substring(7);
    private final String street = fresh("street").substring(7);
    private final String outdated = fresh("outdated").substring(9);

    @Test
    void noByteOfAnErasedPersonOrAnOutdatedProfileIsLeft() throws Exception {
        try (Stack stack = Stack.startPrivate(
                Map.of("WEIR_HISTORY", "2h", "WEIR_JOB_PURGE_PERIOD", "5 s", "WEIR_UP_JAVA_OPTS", Stack.QUICK_START))) {
            String payment = live(stack.api());
            Await.until(
                    "the street in a packed body of the ledger",
                    () -> filesWith(stack, street).toString().contains("ledger.db"));
            Await.until(
                    "the person in a checkpoint of the job",
                    () -> filesWith(stack, marker).toString().contains("checkpoints"));
            Map<String, Object> request = fields("field", "userId", "value", marker, "lists", true);
            expect(200, stack.api().call(ALERT, "POST", "/v1/subjects/erasure", request, "admin"));

            shortenRetention(stack);
            // A broker applies retention half a minute after its start, and then only every five minutes.
            stack.kill("kafka");
            Await.until(
                    "the end of the events",
                    () -> !filesWith(stack, marker).toString().matches(".*weir\\.(events|decisions).*"));
            // The sweeper's next round is hours away, unless it begins afresh. That needs the usual retention.
            configure(stack, EXPIRING, Map.of("retention.ms", "-1"));
            stack.kill("alert-service");
            try {
                Await.until(
                        "compaction",
                        () -> !filesWith(stack, marker, street, outdated)
                                .toString()
                                .contains("kafka"));
                Await.until(
                        "new checkpoints",
                        () -> filesWith(stack, marker, street, outdated).isEmpty());
            } finally {
                assertThat(filesWith(stack, marker, street, outdated)).isEmpty();
            }
            stack.awaitReady();
            assertTheRestStays(stack.api(), payment);
        }
    }

    /** Returns the id of the person's labelled payment. */
    private String live(Api api) {
        api.policy(POLICY);
        api.profile("bob", "name", outdated);
        api.profile("bob", "name", "Bob");
        api.enlist("block", "cardId", outdated, "validUntil", Instant.now().plusSeconds(5));
        api.enlist("block", "cardId", "stolen");
        api.profile(marker, "name", marker);
        api.enlist("block", "email", marker + "@example.com", "reason", marker);
        api.fingerprint(marker, 30, "visitorId", marker);
        String id = api.pay(
                        "userId",
                        marker,
                        "deviceId",
                        marker,
                        "email",
                        marker + "+shop@example.com",
                        "ip",
                        "203.0.113.9",
                        "merchantId",
                        "shop",
                        "attributes",
                        fields("street", street))
                .path("id")
                .asText();
        api.event("chargeback", "transactionId", id);
        Map<String, Object> resolution = fields("status", "fraud", "comment", "Spoke to " + marker);
        expect(200, api.call(ALERT, "POST", "/v1/alerts/transaction/" + id + "/resolution", resolution, "analyst"));
        assertThat(api.pay("userId", "bob", "ip", "203.0.113.9", "merchantId", "shop")
                        .toString())
                .contains(marker);
        return id;
    }

    private static void assertTheRestStays(Api api, String payment) {
        assertThat(api.latest(payment).path("label").asText()).isEqualTo("fraud");
        JsonNode bobs = api.pay("userId", "bob", "cardId", "stolen", "merchantId", "shop");
        assertThat(fired(bobs)).containsExactly("known", "blocked");
        assertThat(bobs.at("/features/frauds/0/id").asText()).isEqualTo(payment);
    }

    private static void shortenRetention(Stack stack) throws Exception {
        configure(stack, EXPIRING, Map.of("retention.ms", "15000", "segment.ms", "5000", "file.delete.delay.ms", "0"));
        configure(
                stack,
                List.of(Topic.REFERENCE, Topic.LABELS, Topic.CONTROL),
                Map.of("max.compaction.lag.ms", "4000", "file.delete.delay.ms", "0"));
    }

    private static void configure(Stack stack, List<Topic> topics, Map<String, String> settings) throws Exception {
        List<AlterConfigOp> changes = settings.entrySet().stream()
                .map(one -> new AlterConfigOp(new ConfigEntry(one.getKey(), one.getValue()), AlterConfigOp.OpType.SET))
                .toList();
        try (Admin kafka = stack.kafka().admin()) {
            kafka.incrementalAlterConfigs(topics.stream()
                            .collect(Collectors.toMap(
                                    topic -> new ConfigResource(ConfigResource.Type.TOPIC, topic.topicName()),
                                    topic -> changes)))
                    .all()
                    .get();
        }
    }

    private static List<Path> filesWith(Stack stack, String... texts) {
        List<Path> found = new ArrayList<>();
        search(stack.dir().toFile(), List.of(texts), found);
        return found.stream().map(stack.dir()::relativize).toList();
    }

    /** Files come and go while the stack runs. */
    private static void search(File file, List<String> texts, List<Path> found) {
        if (file.isDirectory()) {
            Stream.of(requireNonNullElse(file.listFiles(), new File[0])).forEach(child -> search(child, texts, found));
            return;
        }
        try {
            String content = file.isFile() ? textOf(file.toPath()) : "";
            if (texts.stream().anyMatch(content::contains)) {
                found.add(file.toPath());
            }
        } catch (NoSuchFileException gone) {
            // It holds nothing any more.
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * With every body that the ledger's files hold, in a row or in a free page. RocksDB's compression keeps the first
     * occurrence of a random text as it is.
     */
    private static String textOf(Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        String raw = new String(bytes, ISO_8859_1);
        if (!file.getFileName().toString().startsWith("ledger.db")) {
            return raw;
        }
        StringBuilder text = new StringBuilder(raw);
        String frame = new String(ZSTD_FRAME, ISO_8859_1);
        byte[] dictionary =
                Files.readAllBytes(Cli.HOME.resolve("libs/ledger/src/main/resources/dev/weir/ledger/dictionary.json"));
        for (int at = raw.indexOf(frame); at >= 0; at = raw.indexOf(frame, at + 1)) {
            try (InputStream body =
                    new ZstdInputStream(new ByteArrayInputStream(bytes, at, bytes.length - at)).setDict(dictionary)) {
                for (int next = body.read(); next >= 0; next = body.read()) {
                    text.append((char) next);
                }
            } catch (IOException pastTheFrame) {
                // What follows a body is no frame.
            }
        }
        return text.toString();
    }
}

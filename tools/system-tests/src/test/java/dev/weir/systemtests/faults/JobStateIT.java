package dev.weir.systemtests.faults;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.cli.client.Service;
import dev.weir.kafka.InputKeys;
import dev.weir.model.log.Input;
import dev.weir.model.log.InputTopics;
import dev.weir.model.log.Wire;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Await;
import dev.weir.systemtests.fixture.Cli;
import dev.weir.systemtests.fixture.JobCheckpoints;
import dev.weir.systemtests.fixture.Stack;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The job's state is damaged, lost or claimed twice, and the log holds what the first release spelt otherwise. */
class JobStateIT {
    private static final String JOB = "join-job";
    private static final String CARD = "500000000009";
    private static final String POLICY = """
            lists: [block, banned]
            features:
              n: {fn: count, by: cardId, within: 1h}
              by_user: {fn: count, by: userId, within: 1h}
              users: {fn: distinct, field: userId, by: ip, within: 1h}
            rules:
              - {id: blocked, when: lists.block || lists.banned, then: block}
              - {id: large, when: event.amount > 500, then: review}
            """;

    private static Stack stack;
    private static Api api;
    private static Path folder;

    @BeforeAll
    static void start() {
        stack = Stack.startPrivate(Stack.onPostgres(Map.of(
                "WEIR_PLACEHOLDERS",
                "walk-in, 127.0.0.1",
                "WEIR_USER_IDS",
                "per-merchant",
                "WEIR_JOB_PURGE_PERIOD",
                "2 s")));
        api = stack.api();
        folder = stack.dir().resolve("data").resolve(JOB);
        api.policy(POLICY);
    }

    @AfterAll
    static void stop() {
        stack.close();
    }

    @Test
    void aCutOffCheckpointGivesWayToTheOneBefore() throws Exception {
        JobCheckpoints checkpoints = new JobCheckpoints(stack.ports());
        String card = Api.fresh("card");
        api.pay("cardId", card);
        checkpoints.take();
        api.pay("cardId", card);
        checkpoints.take();

        stack.pause(JOB);
        List<Path> newestFirst = files(folder.resolve("checkpoints")).stream()
                .filter(file -> file.endsWith("_metadata"))
                .sorted(Comparator.comparingLong(JobStateIT::number).reversed())
                .toList();
        Files.write(newestFirst.get(0), Arrays.copyOf(Files.readAllBytes(newestFirst.get(0)), 500));
        stack.kill(JOB);

        assertThat(checkpoints.awaitRestored()).isEqualTo(number(newestFirst.get(1)));
        stack.awaitReady();
        assertThat(api.pay("cardId", card).at("/features/n").asInt()).isEqualTo(3);
    }

    @Test
    void withItsSharedFilesGoneTheJobRebuildsItsStateAndRepeatsNothing() throws Exception {
        String card = Api.fresh("card");
        // Enough for RocksDB's files to be kept apart from the metadata.
        for (int n = 0; n < 300; n++) {
            api.post(
                    Api.fields(
                            "id",
                            card + "-" + n,
                            "amount",
                            1,
                            "currency",
                            "USD",
                            "cardId",
                            card,
                            "userId",
                            Api.fresh("u")),
                    0);
        }
        api.latest(card + "-299");
        JobCheckpoints checkpoints = new JobCheckpoints(stack.ports());
        for (int n = 0; n < 3; n++) {
            checkpoints.take();
        }

        stack.pause(JOB);
        api.post(Api.fields("id", card + "-waiting", "amount", 1, "currency", "USD", "cardId", card), 0);
        for (Path shared : files(folder.resolve("checkpoints/shared"))) {
            Files.delete(shared);
        }
        stack.kill(JOB);
        stack.awaitReady();

        assertThat(api.latest(card + "-waiting").at("/features/n").asInt()).isEqualTo(301);
        assertThat(new DecisionLog(stack.kafka(), card).repeats()).isZero();
        assertThat(stack.dir().resolve("logs/join-job.log")).content().contains("is missing or cut off", "takes over");
    }

    @Test
    void aSecondJobOnTheFolderIsRefused() throws Exception {
        ProcessBuilder second = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-jar",
                Cli.HOME.resolve("join-job/target/weir-join-job.jar").toString());
        second.environment().put("WEIR_JOB_DIR", folder.toString());
        Process process = second.redirectErrorStream(true).start();

        assertThat(process.getInputStream()).asString(UTF_8).contains("another job is running in");
        assertThat(process.waitFor()).isNotZero();
        assertThat(api.pay().path("verdict").asText()).isEqualTo("allow");
    }

    @Test
    void whatWasLoggedUnderOldSpellingsStillMatches() throws Exception {
        write("""
                {"kind": "event.v1", "contentHash": "0", "event": {"type": "login", "id": "old", "cardId": "%s"}}""".formatted(CARD));
        String entry = """
                {"kind": "list-entry.v1", "list": "block", "actor": "admin", "entry": {"field": "%s", "value": "%s"}}""";
        write(entry.formatted("cardId", CARD));
        write(entry.formatted("email", "b.o.b+shop@gmail.com"));

        JsonNode byCard = api.pay("cardId", CARD);
        assertThat(byCard.at("/features/n").asInt()).isEqualTo(2);
        assertThat(byCard.toString()).contains("blocked").doesNotContain(CARD);
        assertThat(Api.fired(api.pay("email", "bob+2@gmail.com"))).containsExactly("blocked");

        stack.kill("alert-service");
        stack.awaitReady();
        Await.until(
                "the new spellings",
                () -> listed().equals(List.of(byCard.at("/event/cardId").asText(), "bob@gmail.com")));
        assertThat(Api.fired(api.pay("cardId", CARD))).containsExactly("blocked");
        assertThat(Api.fired(api.pay("email", "b.o.b+shop@gmail.com"))).containsExactly("blocked");
        assertThat(stack.weir("replay").expect(0).out()).contains("Mismatches: 0");
    }

    @Test
    void anInstallationsOwnPlaceholdersCountAsAbsent() {
        JsonNode decision = api.pay("cardId", "Walk-In", "ip", "127.0.0.1:5000");

        assertThat(decision.path("ignored").findValuesAsText("field")).containsExactly("ip", "cardId");
        assertThat(decision.path("features")).isEmpty();
    }

    @Test
    void withUserIdsPerMerchantOneIdIsTwoPeople() {
        String user = Api.fresh("u");
        String profile = "/v1/profiles/" + user + "?merchantId=a";
        Api.expect(200, api.call(Service.INGEST, "PUT", profile, Map.of("tier", "gold"), "gateway"));
        api.pay("merchantId", "a", "userId", user, "ip", "192.0.2.7");

        JsonNode known = api.pay("merchantId", "a", "userId", user, "ip", "192.0.2.7");
        JsonNode stranger = api.pay("merchantId", "b", "userId", user, "ip", "192.0.2.7");

        assertThat(known.path("features")).hasToString("{\"by_user\":2,\"users\":1}");
        assertThat(known.at("/profile/tier").asText()).isEqualTo("gold");
        assertThat(stranger.path("features")).hasToString("{\"by_user\":1,\"users\":2}");
        assertThat(stranger.path("profile")).isEmpty();
    }

    @Test
    void groupsAndBlocksKeepNamesakesApart() {
        String user = Api.fresh("u");
        String fraud = api.pay("merchantId", "a", "userId", user, "amount", 900)
                .path("id")
                .asText();
        api.pay("merchantId", "b", "userId", user, "amount", 900);
        Map<String, Object> resolution =
                Map.of("status", "fraud", "block", Map.of("fields", List.of("userId"), "list", "banned", "for", "1h"));

        JsonNode groups = Api.expect(
                200, api.call(Service.ALERT, "GET", "/v1/alerts/groups?by=userId&userId=" + user, null, "admin"));
        Api.expect(
                200,
                api.call(
                        Service.ALERT, "POST", "/v1/alerts/transaction/" + fraud + "/resolution", resolution, "admin"));

        assertThat(groups.findValuesAsText("merchantId")).containsExactlyInAnyOrder("a", "b");
        assertThat(Api.fired(api.pay("merchantId", "a", "userId", user))).containsExactly("blocked");
        assertThat(Api.fired(api.pay("merchantId", "b", "userId", user))).isEmpty();
    }

    @Test
    void whatIsDeletedLeavesTheFilesOfAJobWithoutTraffic() {
        // Nothing in it repeats, so compression leaves it whole.
        String user = "qzjxkwvbgy";
        JobCheckpoints checkpoints = new JobCheckpoints(stack.ports());
        api.profile(user, "tier", "gold");
        api.pay();
        checkpoints.take();
        assertThat(isOnDisk(user)).isTrue();

        api.profile(user);

        Await.until("files without the user", () -> {
            checkpoints.take();
            return !isOnDisk(user);
        });
    }

    /** Also true if a file went while they were read, as it may have moved. */
    private static boolean isOnDisk(String text) {
        try {
            for (Path file : files(folder)) {
                if (new String(Files.readAllBytes(file), ISO_8859_1).contains(text)) {
                    return true;
                }
            }
            return false;
        } catch (IOException | UncheckedIOException moved) {
            return true;
        }
    }

    private static List<String> listed() {
        return Api.expect(200, api.call(Service.ALERT, "GET", "/v1/lists/block/entries", null, "admin"))
                .findValuesAsText("value");
    }

    private static void write(String record) throws Exception {
        Input input = Wire.readInput(record.getBytes(UTF_8));
        try (KafkaProducer<String, byte[]> producer = stack.kafka().producer(Map.of())) {
            producer.send(new ProducerRecord<>(
                            InputTopics.topicOf(input).topicName(), InputKeys.of(input), Wire.write(input)))
                    .get();
        }
    }

    private static List<Path> files(Path root) throws IOException {
        try (Stream<Path> tree = Files.walk(root)) {
            return tree.filter(Files::isRegularFile).toList();
        }
    }

    private static long number(Path metadata) {
        return Long.parseLong(metadata.getParent().getFileName().toString().substring("chk-".length()));
    }
}

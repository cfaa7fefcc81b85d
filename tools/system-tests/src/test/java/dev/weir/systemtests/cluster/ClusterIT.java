package dev.weir.systemtests.cluster;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.model.json.Json;
import dev.weir.model.log.Topic;
import dev.weir.systemtests.deploy.Monitoring;
import dev.weir.systemtests.fixture.Await;
import dev.weir.systemtests.fixture.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartitionInfo;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** The cluster jar on a JobManager, two TaskManagers and three brokers, through kills and rescaling, under load. */
@EnabledIfSystemProperty(named = "weir.cluster", matches = "true", disabledReason = "it runs with -Dweir.cluster")
class ClusterIT {
    private static final String KAFKA_PASSWORD = "a-password-for-kafka-alone";
    private static final int VERDICTS_A_STEP = 100;

    private final long beganNanos = System.nanoTime();
    private final Nodes nodes = new Nodes();
    private final Brokers brokers = new Brokers(nodes);
    private final Services services = new Services(nodes);
    private final Shoppers shoppers = new Shoppers(services);
    private Flink flink;
    private String job;

    @AfterEach
    void stop() {
        shoppers.close();
        nodes.close();
    }

    @Test
    void nothingIsLostAndTheReplayAgrees() throws Exception {
        start();
        killATaskManager();
        killABroker();
        rescale(3);
        assertThat(Monitoring.missingFrom(flink.scrape(), "flink_")).isEmpty();
        rescale(1);

        int payments = shoppers.audit();
        say("all " + payments + " payments are decided, and each is counted once");
        String replay =
                Cli.run(brokers.settings(), "replay", "--json").expect(0).out();
        JsonNode counts = Json.MAPPER.readTree(replay);
        say("weir replay: " + counts);
        assertThat(counts.path("mismatches").asInt(-1)).isZero();
        assertThat(counts.path("decisions").asInt()).isEqualTo(payments);
        assertNoPasswordIsShown();
    }

    private void start() throws Exception {
        assertThat(Flink.JOB_JAR).as("built without -Dquick").exists();
        flink = new Flink(nodes);
        brokers.start();
        flink.start();
        Await.until("three brokers", brokers::areAllUp);
        Cli.run(brokers.settings(), "topics", "--create", "--partitions", 2).expect(0);
        services.start(brokers.settings());
        Await.until("two TaskManagers", flink::hasAllTaskManagers);
        say("3 brokers, a JobManager and 2 TaskManagers are up, with logs in " + Cli.HOME.relativize(nodes.logs()));

        assertThat(flink.command(brokers.settings(), "run", "-d", Flink.JOB_JAR.toString()))
                .contains("the job needs a place for its checkpoints");
        submit(2);
        assertThat(flink.rest("/jobs/" + job + "/checkpoints/config")
                        .path("interval")
                        .asInt())
                .as("the cluster's own interval")
                .isEqualTo(3000);
        Await.until("ready services", services::areReady);
        Path policy = Files.writeString(nodes.dir.resolve("policy.yaml"), Shoppers.POLICY);
        Cli.run(services.asAnalyst(), "policy", "apply", policy).expect(0);
        shoppers.start();
        awaitVerdicts("the job runs at parallelism 2");
    }

    private void killATaskManager() {
        int completed = checkpoints("completed");
        Await.until("a checkpoint under load", () -> checkpoints("completed") > completed);
        int restored = checkpoints("restored");
        String victim = flink.busyTaskManager();
        nodes.kill(victim);
        say("killed " + victim);
        Await.until("a restore from the checkpoint", () -> checkpoints("restored") > restored);
        awaitVerdicts("the job resumed from its checkpoint");
        nodes.restart(victim);
    }

    /** The broker stays down for the rest of the test. */
    private void killABroker() throws Exception {
        TopicPartitionInfo partition = brokers.firstPartition(Topic.EVENTS);
        assertThat(partition.replicas()).hasSize(3);
        String victim = Brokers.name(partition.leader().id());
        nodes.kill(victim);
        say("killed " + victim + ", the leader of weir.events-0");
        awaitVerdicts("decisions go on with two brokers");
    }

    private void rescale(int parallelism) throws IOException {
        Await.until("two TaskManagers", flink::hasAllTaskManagers);
        String folder = "file:" + nodes.dir.resolve("savepoints");
        String savepoint = find(
                "Savepoint completed. Path: (.+)", flink.command(Map.of(), "stop", "--savepointPath", folder, job));
        say("stopped with a savepoint");
        submit(parallelism, "--fromSavepoint", savepoint);
        awaitVerdicts("resumed at parallelism " + parallelism);
        assertThat(checkpoints("restored")).isPositive();
        assertThat(flink.rest("/jobs/" + job).path("vertices").findValues("parallelism"))
                .anyMatch(vertex -> vertex.asInt() == parallelism);
    }

    private void submit(int parallelism, String... more) throws IOException {
        Map<String, String> settings = new HashMap<>(brokers.settings());
        settings.put("WEIR_KAFKA_SSL_KEY_PASSWORD", KAFKA_PASSWORD);
        settings.put(
                "WEIR_KAFKA_SASL_JAAS_CONFIG",
                "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"weir\" password=\""
                        + KAFKA_PASSWORD + "\";");
        List<String> arguments = new ArrayList<>(List.of("run", "-d", "-p", String.valueOf(parallelism)));
        arguments.add("-Dexecution.checkpointing.dir=file:" + nodes.dir.resolve("checkpoints"));
        arguments.addAll(List.of(more));
        arguments.add(Flink.JOB_JAR.toString());
        job = find("submitted with JobID (\\w+)", flink.command(settings, arguments.toArray(String[]::new)));
    }

    private void assertNoPasswordIsShown() throws IOException {
        for (String page : List.of("", "/config", "/plan", "/exceptions", "/jobmanager/config")) {
            JsonNode shown = flink.rest("/jobs/" + job + page);
            assertThat(shown.has("errors")).as("%s", shown).isFalse();
            assertThat(shown.toString()).isNotEmpty().doesNotContain(KAFKA_PASSWORD);
        }
        try (Stream<Path> logs = Files.list(nodes.logs())) {
            for (Path log : logs.toList()) {
                assertThat(Files.readString(log, ISO_8859_1).contains(KAFKA_PASSWORD))
                        .as("a password in %s", log)
                        .isFalse();
            }
        }
        say("Kafka's password is in no log, and on none of the job's pages");
    }

    private int checkpoints(String outcome) {
        return flink.rest("/jobs/" + job + "/checkpoints")
                .path("counts")
                .path(outcome)
                .asInt();
    }

    private void awaitVerdicts(String step) {
        shoppers.awaitVerdicts(VERDICTS_A_STEP);
        say(step + " (so far " + shoppers.tally() + ")");
    }

    private void say(String step) {
        System.out.printf("%4d s  %s%n", (System.nanoTime() - beganNanos) / 1_000_000_000, step);
    }

    private static String find(String pattern, String output) {
        Matcher found = Pattern.compile(pattern).matcher(output);
        assertThat(found.find()).as("%s in%n%s", pattern, output).isTrue();
        return found.group(1);
    }
}

package dev.weir.systemtests.cluster;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.kafka.KafkaSettings;
import dev.weir.model.log.Topic;
import dev.weir.stack.up.LocalKafka;
import dev.weir.stack.up.Ports;
import dev.weir.systemtests.fixture.Cli;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import kafka.tools.StorageTool;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.Uuid;

/** Three Kafka brokers, each a controller too, which keep three replicas and acknowledge with two. */
record Brokers(Nodes nodes) {
    private static final List<Integer> IDS = List.of(1, 2, 3);

    static String name(int id) {
        return "broker-" + id;
    }

    void start() throws IOException {
        String cluster = "--cluster-id=" + Uuid.randomUuid();
        for (int id : IDS) {
            String config = configure(id).toString();
            assertThat(StorageTool.execute(new String[] {"format", "--config", config, cluster}, System.err))
                    .isZero();
            nodes.java(
                    name(id),
                    Map.of(),
                    "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
                    "-cp",
                    Cli.HOME.resolve("tools/stack/target/weir-stack.jar").toString(),
                    "kafka.Kafka",
                    config);
        }
    }

    Map<String, String> settings() {
        return Map.of(
                KafkaSettings.BOOTSTRAP_SERVERS, IDS.stream().map(this::address).collect(joining(",")));
    }

    boolean areAllUp() {
        try (Admin admin = new KafkaSettings(settings()).admin()) {
            return admin.describeCluster().nodes().get().size() == IDS.size();
        } catch (ExecutionException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    TopicPartitionInfo firstPartition(Topic topic) throws ExecutionException, InterruptedException {
        try (Admin admin = new KafkaSettings(settings()).admin()) {
            return admin.describeTopics(List.of(topic.topicName()))
                    .allTopicNames()
                    .get()
                    .get(topic.topicName())
                    .partitions()
                    .get(0);
        }
    }

    private Path configure(int id) throws IOException {
        Properties properties = new Properties();
        try (InputStream local = LocalKafka.class.getResourceAsStream("kafka.properties")) {
            properties.load(local);
        }
        properties.putAll(Map.of(
                "node.id",
                String.valueOf(id),
                "listeners",
                "PLAINTEXT://" + address(id) + ",CONTROLLER://" + controller(id),
                "controller.quorum.voters",
                IDS.stream().map(voter -> voter + "@" + controller(voter)).collect(joining(",")),
                "log.dirs",
                nodes.dir.resolve(name(id)).toString(),
                "broker.session.timeout.ms",
                "9000",
                "default.replication.factor",
                "3",
                "offsets.topic.replication.factor",
                "3",
                "min.insync.replicas",
                "2"));
        Path file = nodes.dir.resolve(name(id) + ".properties");
        try (OutputStream out = Files.newOutputStream(file)) {
            properties.store(out, null);
        }
        return file;
    }

    private String address(int id) {
        return Ports.HOST + ":" + (nodes.ports.kafka() + 2 * (id - 1));
    }

    private String controller(int id) {
        return Ports.HOST + ":" + (nodes.ports.kafkaController() + 2 * (id - 1));
    }
}

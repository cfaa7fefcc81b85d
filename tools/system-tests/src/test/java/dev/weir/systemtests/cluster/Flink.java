package dev.weir.systemtests.cluster;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.weir.cli.CommandFailedException;
import dev.weir.cli.client.HttpReply;
import dev.weir.cli.client.StackClient;
import dev.weir.stack.up.Ports;
import dev.weir.systemtests.fixture.Cli;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.metrics.prometheus.PrometheusReporterFactory;

/** A session cluster whose class path has what a Flink distribution has, and nothing of Weir's. */
final class Flink {
    static final Path JOB_JAR = Cli.HOME.resolve("join-job/target/weir-join-job-cluster.jar");

    private static final List<String> TASK_MANAGERS = List.of("taskmanager-1", "taskmanager-2");
    private static final Pattern DISTRIBUTION = Pattern.compile("(flink-(?!connector-kafka)|frocksdbjni|kryo|minlog"
            + "|reflectasm|objenesis|javassist|commons-|async-profiler|snakeyaml-engine|slf4j|lz4|snappy|jsr305).*");

    /** One of the options in a distribution's config.yaml. */
    private static final String OPENS = "--add-opens=java.base/java.util=ALL-UNNAMED";

    /** Flink's start scripts work out the sizes of memory. Here they are given. */
    private static final String CONFIG = """
            jobmanager.bind-host: %1$s
            jobmanager.rpc.address: %1$s
            taskmanager.bind-host: %1$s
            taskmanager.host: %1$s
            rest.address: %1$s
            rest.bind-address: %1$s
            rest.port: %2$d
            jobmanager.rpc.port: %3$d
            heartbeat.interval: 1 s
            execution.checkpointing.interval: 3 s
            metrics.reporter.prometheus.factory.class: %4$s
            taskmanager.numberOfTaskSlots: 2
            taskmanager.load-balance.mode: SLOTS
            taskmanager.cpu.cores: 1
            taskmanager.memory.framework.heap.size: 128m
            taskmanager.memory.framework.off-heap.size: 128m
            taskmanager.memory.task.heap.size: 384m
            taskmanager.memory.task.off-heap.size: 0m
            taskmanager.memory.managed.size: 256m
            taskmanager.memory.network.min: 64m
            taskmanager.memory.network.max: 64m
            taskmanager.memory.jvm-metaspace.size: 256m
            taskmanager.memory.jvm-overhead.min: 192m
            taskmanager.memory.jvm-overhead.max: 192m
            """;

    private final Nodes nodes;
    private final String classPath;
    private final int restPort;
    private int commands;

    Flink(Nodes nodes) throws IOException, URISyntaxException {
        this.nodes = nodes;
        this.restPort = nodes.ports.job();
        Path reporter = Path.of(PrometheusReporterFactory.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        try (Stream<Path> jars = Files.list(JOB_JAR.resolveSibling("lib"))) {
            Stream<Path> distribution = jars.filter(
                    jar -> DISTRIBUTION.matcher(jar.getFileName().toString()).matches());
            this.classPath = Stream.concat(distribution, Stream.of(reporter))
                    .map(Path::toString)
                    .collect(joining(File.pathSeparator));
        }
    }

    void start() throws IOException {
        Files.writeString(
                nodes.dir.resolve("config.yaml"),
                CONFIG.formatted(Ports.HOST, restPort, restPort + 1, PrometheusReporterFactory.class.getName()));
        daemon("jobmanager", "org.apache.flink.runtime.entrypoint.StandaloneSessionClusterEntrypoint", 0);
        for (int i = 0; i < TASK_MANAGERS.size(); i++) {
            daemon(TASK_MANAGERS.get(i), "org.apache.flink.runtime.taskexecutor.TaskManagerRunner", i + 1);
        }
    }

    /** Runs what bin/flink runs, and returns its output. */
    String command(Map<String, String> settings, String... arguments) throws IOException {
        Map<String, String> environment = new HashMap<>(settings);
        environment.put("FLINK_CONF_DIR", nodes.dir.toString());
        String name = "flink-" + ++commands + "-" + arguments[0];
        Stream<String> main = Stream.of(OPENS, "-cp", classPath, "org.apache.flink.client.cli.CliFrontend");
        nodes.java(name, environment, Stream.concat(main, Stream.of(arguments)).toArray(String[]::new));
        return nodes.output(name);
    }

    /** A missing node while the JobManager does not listen. */
    JsonNode rest(String path) {
        try {
            return get(restPort, path).parsed();
        } catch (CommandFailedException notListening) {
            return MissingNode.getInstance();
        }
    }

    boolean hasAllTaskManagers() {
        return rest("/overview").path("taskmanagers").asInt() == TASK_MANAGERS.size();
    }

    String busyTaskManager() {
        return rest("/taskmanagers")
                .path("taskmanagers")
                .valueStream()
                .filter(manager -> manager.path("freeSlots").asInt()
                        < manager.path("slotsNumber").asInt())
                .map(manager -> manager.path("id").asText())
                .findFirst()
                .orElseThrow();
    }

    String scrape() {
        return IntStream.rangeClosed(0, TASK_MANAGERS.size())
                .mapToObj(daemon -> get(metricsPort(daemon), "/metrics").body())
                .collect(joining("\n"));
    }

    private void daemon(String name, String mainClass, int index) {
        nodes.java(
                name,
                Map.of(),
                OPENS,
                "-cp",
                classPath,
                mainClass,
                "--configDir",
                nodes.dir.toString(),
                "-D",
                "taskmanager.resource-id=" + name,
                "-D",
                "metrics.reporter.prometheus.port=" + metricsPort(index));
    }

    private int metricsPort(int daemon) {
        return restPort + 2 + daemon;
    }

    private static HttpReply get(int port, String path) {
        return new StackClient(URI.create("http://" + Ports.HOST + ":" + port), "none", Duration.ZERO)
                .send("GET", path, new byte[0], Map.of());
    }
}

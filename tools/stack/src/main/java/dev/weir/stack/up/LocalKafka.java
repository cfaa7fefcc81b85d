package dev.weir.stack.up;

import static java.util.Objects.requireNonNull;

import dev.weir.stack.process.Launch;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One Kafka node in KRaft mode, from the jars that the weir command carries. */
public final class LocalKafka {
    static final String NAME = "kafka";

    private LocalKafka() {}

    public static String address(Ports ports) {
        return Ports.HOST + ":" + ports.kafka();
    }

    public static Launch launch(StackFolder folder, Ports ports, Map<String, String> environment) throws IOException {
        Path log = folder.data(NAME).resolve("log");
        String controller = Ports.HOST + ":" + ports.kafkaController();
        Properties properties = new Properties();
        try (InputStream fixed = requireNonNull(LocalKafka.class.getResourceAsStream("kafka.properties"))) {
            properties.load(fixed);
        }
        properties.setProperty("listeners", "PLAINTEXT://" + address(ports) + ",CONTROLLER://" + controller);
        properties.setProperty("controller.quorum.voters", "1@" + controller);
        properties.setProperty("log.dirs", log.toString());
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        properties.store(text, "Written anew at each start");
        Path config = StackFolder.writePrivately(log.resolveSibling("server.properties"), text.toByteArray());
        List<String> arguments = List.of(
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
                "-Dorg.slf4j.simpleLogger.log.kafka.server.KafkaRaftServer=info",
                "-cp",
                classPath(),
                KafkaBroker.class.getName(),
                config.toString(),
                log.toString());
        return Jvm.KAFKA.launch(NAME, arguments, environment, folder.scratch(NAME));
    }

    private static String classPath() {
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(entry -> Path.of(entry).toAbsolutePath().toString())
                .collect(Collectors.joining(File.pathSeparator));
    }
}

package dev.weir.systemtests.tls;

import static java.nio.file.StandardOpenOption.APPEND;

import dev.weir.cli.client.StackClient;
import dev.weir.stack.process.Launch;
import dev.weir.stack.up.LocalKafka;
import dev.weir.stack.up.Ports;
import dev.weir.stack.up.StackFolder;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Await;
import dev.weir.systemtests.fixture.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A Kafka that takes only TLS with SASL, and a Redis that takes only TLS with a client certificate and a password. */
final class SecuredStores implements AutoCloseable {
    private static final String LOGIN =
            "org.apache.kafka.common.security.plain.PlainLoginModule required" + " username=\"weir\" password=\"%s\"";

    final String kafkaPassword = Api.fresh("kafka");

    /** The part of Redis's password that looks the same in a URL. */
    final String redisSecret = Api.fresh("redis");

    private final String redisPassword = redisSecret + "+/@:%";
    private final StackFolder folder = StackFolder.claim(Cli.scratch("stores"));
    private final Ports ports = Ports.anyFree();
    private final List<Process> processes = new ArrayList<>();
    private final SelfSigned tls;

    SecuredStores(SelfSigned tls) {
        this.tls = tls;
    }

    static String login(String password) {
        return LOGIN.formatted(password) + ";";
    }

    /** Returns the settings with which Weir reaches them. */
    Map<String, String> start() throws IOException {
        startKafka();
        startRedis();
        awaitPort(ports.kafka());
        awaitPort(ports.redis());
        return Map.of(
                "WEIR_KAFKA_BOOTSTRAP_SERVERS", LocalKafka.address(ports),
                "WEIR_KAFKA_SECURITY_PROTOCOL", "SASL_SSL",
                "WEIR_KAFKA_SASL_MECHANISM", "PLAIN",
                "WEIR_KAFKA_SASL_JAAS_CONFIG", login(kafkaPassword),
                "WEIR_KAFKA_SSL_TRUSTSTORE_TYPE", "PEM",
                "WEIR_KAFKA_SSL_TRUSTSTORE_LOCATION", tls.certificate().toString(),
                "WEIR_REDIS_URL", redisUrl(redisPassword),
                "WEIR_REDIS_TLS_CA", tls.certificate().toString(),
                "WEIR_REDIS_TLS_CERTIFICATE", tls.certificate().toString(),
                "WEIR_REDIS_TLS_KEY", tls.key().toString());
    }

    String redisUrl(String password) {
        return "rediss://:" + StackClient.encode(password) + "@" + Ports.HOST + ":" + ports.redis();
    }

    @Override
    public void close() throws IOException {
        processes.forEach(process -> process.destroyForcibly().onExit().join());
        folder.close();
    }

    /** The local broker with other listeners: in a properties file, the last line for a name counts. */
    private void startKafka() throws IOException {
        Launch kafka = LocalKafka.launch(folder, ports, Map.of());
        Files.createDirectories(kafka.scratch());
        List<String> secured = List.of(
                "listeners=SASL_SSL://%s,CONTROLLER://%s:%d"
                        .formatted(LocalKafka.address(ports), Ports.HOST, ports.kafkaController()),
                "listener.security.protocol.map=SASL_SSL:SASL_SSL,CONTROLLER:PLAINTEXT",
                "inter.broker.listener.name=SASL_SSL",
                "sasl.enabled.mechanisms=PLAIN",
                "sasl.mechanism.inter.broker.protocol=PLAIN",
                "listener.name.sasl_ssl.plain.sasl.jaas.config=" + LOGIN.formatted(kafkaPassword) + " user_weir=\""
                        + kafkaPassword + "\";",
                "ssl.keystore.type=PKCS12",
                "ssl.keystore.location=" + tls.store(),
                "ssl.keystore.password=" + SelfSigned.STORE_PASSWORD,
                "ssl.truststore.type=PEM",
                "ssl.truststore.location=" + tls.certificate());
        Files.write(folder.file("data/kafka/server.properties"), secured, APPEND);
        run("kafka", kafka.command());
    }

    private void startRedis() throws IOException {
        Path config = Files.write(
                folder.file("redis.conf"),
                List.of(
                        "bind " + Ports.HOST,
                        "port 0",
                        "tls-port " + ports.redis(),
                        "tls-cert-file \"" + tls.certificate() + "\"",
                        "tls-key-file \"" + tls.key() + "\"",
                        "tls-ca-cert-file \"" + tls.certificate() + "\"",
                        "requirepass " + redisPassword,
                        "save \"\""));
        run("redis", List.of("redis-server", config.toString()));
    }

    private void run(String name, List<String> command) throws IOException {
        processes.add(new ProcessBuilder(command)
                .directory(folder.logs().toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.logs().resolve(name + ".log").toFile())
                .start());
    }

    private void awaitPort(int port) {
        Await.until("port " + port + "; see " + folder.file("logs"), () -> {
            if (!processes.stream().allMatch(Process::isAlive)) {
                throw new AssertionError("Kafka or Redis has ended; see " + folder.file("logs"));
            }
            return Ports.isListening(port);
        });
    }
}

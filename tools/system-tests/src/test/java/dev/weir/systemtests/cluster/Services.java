package dev.weir.systemtests.cluster;

import dev.weir.cli.CommandFailedException;
import dev.weir.cli.client.Service;
import dev.weir.cli.client.StackClient;
import dev.weir.stack.up.Ports;
import dev.weir.systemtests.fixture.Cli;
import dev.weir.systemtests.fixture.Postgres;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/** Redis and the three services, each started by itself from its environment. */
final class Services {
    private final Nodes nodes;
    private final Map<String, String> secrets = new HashMap<>();

    Services(Nodes nodes) {
        this.nodes = nodes;
        Stream.of("KEYS_GATEWAY", "KEYS_SDK", "KEYS_ANALYST", "KEYS_ADMIN", "CARD_HASH_KEY")
                .forEach(name -> secrets.put("WEIR_" + name, UUID.randomUUID().toString()));
    }

    void start(Map<String, String> kafka) {
        String redisPort = String.valueOf(nodes.ports.redis());
        nodes.start("redis", Map.of(), List.of("redis-server", "--bind", Ports.HOST, "--port", redisPort));
        String ledger = Postgres.newDatabase().orElse("sqlite:" + nodes.dir.resolve("ledger.db"));
        for (Service service : Service.values()) {
            Map<String, String> settings = new HashMap<>(kafka);
            settings.putAll(secrets);
            settings.put("WEIR_REDIS_URL", "redis://" + Ports.HOST + ":" + redisPort);
            settings.put("WEIR_DATABASE_URL", ledger);
            settings.put("QUARKUS_HTTP_HOST", Ports.HOST);
            settings.put("QUARKUS_HTTP_PORT", String.valueOf(nodes.ports.of(service)));
            String jar = service.processName() + "/target/quarkus-app/quarkus-run.jar";
            nodes.java(
                    service.processName(),
                    settings,
                    "-jar",
                    Cli.HOME.resolve(jar).toString());
        }
    }

    boolean areReady() {
        try {
            return Stream.of(Service.values())
                    .allMatch(service -> new StackClient(nodes.ports.url(service), "none", Duration.ZERO)
                            .send("GET", "/q/health/ready", new byte[0], Map.of())
                            .isSuccess());
        } catch (CommandFailedException notListening) {
            return false;
        }
    }

    /** It repeats a call after a 503, as a gateway should. */
    StackClient asGateway(Service service) {
        return new StackClient(nodes.ports.url(service), secrets.get("WEIR_KEYS_GATEWAY"));
    }

    /** How the CLI reaches alert-service from afar. */
    Map<String, String> asAnalyst() {
        return Map.of(
                "WEIR_URL", nodes.ports.url(Service.ALERT).toString(), "WEIR_KEY", secrets.get("WEIR_KEYS_ANALYST"));
    }
}

package dev.weir.systemtests.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.weir.systemtests.fixture.Await;
import dev.weir.systemtests.fixture.Cli;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Keycloak's own distribution, which -Dweir.keycloak unpacks, on loopback and with the realm in keycloak/realm.json. */
final class Keycloak implements AutoCloseable {
    static final String PASSWORD = "only-for-this-test";

    private static final Path HOME = Path.of("target/keycloak").toAbsolutePath();

    private final Path log = Cli.scratch("keycloak").resolve("keycloak.log");
    private final String console;
    private final int port;
    private final Process process;

    /** @param console the URL to which it may send browsers back */
    Keycloak(String console) throws IOException {
        this.console = console;
        try (ServerSocket free = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        try (InputStream realm = requireNonNull(Keycloak.class.getResourceAsStream("/keycloak/realm.json"))) {
            Files.writeString(
                    Files.createDirectories(HOME.resolve("data/import")).resolve("staff-realm.json"),
                    new String(realm.readAllBytes(), UTF_8).replace("CONSOLE_URL", console));
        }
        ProcessBuilder builder = new ProcessBuilder(
                "bash",
                HOME.resolve("bin/kc.sh").toString(),
                "start-dev",
                "--import-realm",
                "--db=dev-mem",
                "--http-host=127.0.0.1",
                "--http-port=" + port);
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("JAVA_OPTS_APPEND", "-XX:TieredStopAtLevel=1");
        builder.environment().put("JAVA_OPTS_KC_HEAP", "-Xmx768m");
        process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    }

    /** Its host is not the console's, so browsers treat it as another site. */
    Map<String, String> settings() {
        return Map.of(
                "WEIR_ALERT_ROLE",
                "console",
                "WEIR_OIDC_ISSUER",
                "http://localhost:" + port + "/realms/staff",
                "WEIR_OIDC_CLIENT_ID",
                "weir",
                "WEIR_OIDC_CLIENT_SECRET",
                PASSWORD,
                "WEIR_OIDC_CONSOLE_URL",
                console);
    }

    void awaitReady() {
        for (String stage : List.of("Initializing database schema", "Listening on")) {
            Await.until("\"" + stage + "\" in " + log, () -> logged().contains(stage));
        }
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().onExit().join();
    }

    private String logged() {
        try {
            String text = Files.readString(log);
            if (!process.isAlive()) {
                throw new AssertionError("Keycloak ended:\n" + text);
            }
            return text;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

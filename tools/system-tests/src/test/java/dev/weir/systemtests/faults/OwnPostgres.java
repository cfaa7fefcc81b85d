package dev.weir.systemtests.faults;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.weir.stack.process.Launch;
import dev.weir.stack.process.Programs;
import dev.weir.stack.process.SupervisedProcess;
import dev.weir.stack.up.Ports;
import dev.weir.systemtests.fixture.Await;
import dev.weir.systemtests.fixture.Cli;
import dev.weir.systemtests.fixture.Postgres;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** A PostgreSQL server for one test to break. It does not outlive the test's JVM. */
final class OwnPostgres implements AutoCloseable, SupervisedProcess.Listener {
    private static final String USER = "postgres";
    private static final boolean IS_ROOT = System.getProperty("user.name").equals("root");

    private final Path programs = programs();
    /** Not under target/, where another user may not get. */
    private final Path dir = Files.createTempDirectory("weir-postgres-");

    private final Path logs = Cli.scratch("postgres");
    private final int port;
    private SupervisedProcess server;

    OwnPostgres() throws IOException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        if (IS_ROOT) {
            Cli.program("chown", USER, dir).expect(0);
        }
        Cli.program(command("initdb", "--no-sync", "--no-locale", "--encoding=UTF8", "--auth=trust", "-U", USER)
                        .toArray())
                .expect(0);
        start();
    }

    String url() {
        return "postgresql://%s@%s:%d/postgres".formatted(USER, Ports.HOST, port);
    }

    /** Returns once it takes connections. */
    void start() {
        List<String> command = command("postgres", "-h", Ports.HOST, "-p", String.valueOf(port), "-k", "");
        server = new SupervisedProcess(
                new Launch("postgres", command, Map.of("PATH", System.getenv("PATH")), dir.resolve("scratch")),
                logs,
                this);
        server.start();
        Await.until(
                "PostgreSQL; see " + logs,
                () -> Cli.program("psql", "--dbname", url(), "--command", "SELECT 1")
                                .exitCode()
                        == 0);
    }

    /** Sends SIGKILL to all its processes. It stays down until {@link #start}. */
    void kill() {
        server.cancelRestarts();
        signal("KILL");
        Await.until("the end of PostgreSQL", () -> server.pid().isEmpty());
    }

    void pause() {
        signal("STOP");
    }

    void resume() {
        signal("CONT");
    }

    /** As hosted databases do when their disk is full. */
    void refuseWrites(boolean refuse) {
        Postgres.execute(url(), "ALTER SYSTEM SET default_transaction_read_only = " + refuse);
        Postgres.execute(url(), "SELECT pg_reload_conf()");
    }

    @Override
    public void started(SupervisedProcess process) {}

    @Override
    public void died(SupervisedProcess process, String how, Duration restartDelay) {}

    @Override
    public void close() throws IOException {
        if (server.pid().isPresent()) {
            kill();
        }
        PathUtils.deleteDirectory(dir);
    }

    /** Each connection is a process. The main one is stopped first, so that none comes or goes meanwhile. */
    private void signal(String name) {
        ProcessHandle main = ProcessHandle.of(server.pid().orElseThrow()).orElseThrow();
        Cli.program("/bin/sh", "-c", "kill -s STOP " + main.pid()).expect(0);
        StringBuilder kill = new StringBuilder("kill -s " + name);
        // The shell among them is the watchdog.
        main.children()
                .filter(child -> !child.info().command().orElse("").endsWith("sh"))
                .forEach(child -> kill.append(' ').append(child.pid()));
        Cli.program("/bin/sh", "-c", kill + " " + main.pid()).expect(0);
    }

    /** PostgreSQL refuses to run as root. */
    private List<String> command(String program, String... arguments) {
        List<String> command = new ArrayList<>(
                IS_ROOT ? List.of("setpriv", "--reuid", USER, "--regid", USER, "--clear-groups") : List.of());
        command.addAll(List.of(
                programs.resolve(program).toString(), "-D", dir.resolve("data").toString()));
        command.addAll(List.of(arguments));
        return command;
    }

    /** Debian keeps the server's programs off the PATH. */
    private static Path programs() {
        Optional<Path> found = Stream.ofNullable(new File("/usr/lib/postgresql").listFiles())
                .flatMap(Stream::of)
                .map(version -> version.toPath().resolve("bin/initdb"))
                .filter(Files::exists)
                .findAny()
                .or(() -> Programs.find("initdb", System.getenv()))
                .map(Path::getParent);
        assumeTrue(found.isPresent() || System.getenv("CI") != null, "PostgreSQL's server is not installed");
        return found.orElseThrow();
    }
}

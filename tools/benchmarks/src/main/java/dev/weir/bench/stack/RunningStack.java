package dev.weir.bench.stack;

import static java.util.Objects.requireNonNull;

import dev.weir.bench.process.Child;
import dev.weir.bench.process.Effort;
import dev.weir.bench.process.Waiting;
import dev.weir.bench.process.Workplace;
import dev.weir.cli.client.Connection;
import dev.weir.cli.client.Service;
import dev.weir.kafka.KafkaSettings;
import dev.weir.stack.process.Launch;
import dev.weir.stack.up.LocalStack;
import dev.weir.stack.up.Ports;
import dev.weir.stack.up.StackSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A `weir up` of its own, as a user would start it. */
final class RunningStack implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(3);
    private static final double QUIET_SHARE = 0.25;

    private final Ports ports = Ports.anyFree();
    private final Path root;
    private final Path dir;
    private final Map<String, String> environment = new HashMap<>(System.getenv());
    private final Child up;
    private final Duration startedIn;

    RunningStack(Workplace workplace, Map<String, String> settings) throws IOException, InterruptedException {
        root = workplace.newFolder("stack");
        dir = root.resolve("weir");
        environment.putAll(settings);
        List<String> command = List.of(
                workplace.weirCommand(), "up", "--dir", dir.toString(), "--port", String.valueOf(ports.first()));
        up = new Child(new Launch("up", command, environment, root.resolve("tmp")), root);
        try {
            startedIn = Waiting.until("weir up", PATIENCE, () -> up.hasDied() || isReady());
        } catch (IOException e) {
            up.close();
            throw e;
        }
        if (up.hasDied()) {
            throw new IOException("weir up ended before it was ready");
        }
    }

    private boolean isReady() {
        return Files.exists(dir.resolve(Connection.FILE_NAME));
    }

    Connection connection() {
        return Connection.read(dir);
    }

    KafkaSettings kafka() {
        return new KafkaSettings(
                Map.of(KafkaSettings.BOOTSTRAP_SERVERS, connection().kafka()));
    }

    Ports ports() {
        return ports;
    }

    Duration startedIn() {
        return startedIn;
    }

    /** By process, with `up` itself. */
    Map<String, Long> pids() {
        Map<String, Long> pids = new LinkedHashMap<>(connection().pids());
        pids.put("up", up.pid());
        return pids;
    }

    /** The last of the stack's ports, which `up` leaves free. */
    int secondPort() {
        return ports.first() + Ports.COUNT - 1;
    }

    Child startSecond(Service service) throws IOException {
        Path own = Files.createTempDirectory(root, "second");
        StackSettings running = new StackSettings(dir, ports, false, environment);
        return new Child(LocalStack.anotherInstance(running, service, secondPort(), own.resolve("tmp")), own);
    }

    /** Sends SIGTERM, and returns once the process has ended. `up` then starts another. */
    void restart(Service service) throws IOException, InterruptedException {
        long pid = requireNonNull(pids().get(service.processName()));
        ProcessHandle process = ProcessHandle.of(pid).orElseThrow();
        process.destroy();
        Waiting.until(service.processName() + " to stop", PATIENCE, () -> !process.isAlive());
    }

    /** Gives the job, its compactions and the ledger time to work off an import. */
    void awaitQuiet(Effort effort) throws InterruptedException {
        for (int seconds = effort.size(300, 2); seconds > 0; seconds--) {
            Cost.Meter meter = new Cost.Meter(this);
            TimeUnit.SECONDS.sleep(1);
            if (meter.over(1).busyShare() < QUIET_SHARE) {
                return;
            }
        }
    }

    /** Needs Linux. */
    long residentBytes() throws IOException {
        long kilobytes = 0;
        for (long pid : pids().values()) {
            kilobytes += Files.readAllLines(Path.of("/proc", String.valueOf(pid), "status")).stream()
                    .filter(line -> line.startsWith("VmRSS:"))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                    .sum();
        }
        return kilobytes * 1024;
    }

    @Override
    public void close() {
        up.close();
    }
}

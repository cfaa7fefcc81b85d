package dev.weir.bench.stack;

import dev.weir.bench.process.Child;
import dev.weir.bench.process.Workplace;
import dev.weir.cli.client.Connection;
import dev.weir.stack.process.Launch;
import dev.weir.stack.up.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A `weir up` of its own, as a user would start it. */
final class RunningStack implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final Ports ports = Ports.anyFree();
    private final Child up;
    private final Connection connection;
    private final Duration startedIn;

    RunningStack(Workplace workplace) throws IOException, InterruptedException {
        Path root = workplace.newFolder("stack");
        Path dir = root.resolve("weir");
        List<String> command = List.of(
                workplace.weirCommand(), "up", "--dir", dir.toString(), "--port", String.valueOf(ports.first()));
        long began = System.nanoTime();
        up = new Child(new Launch("up", command, System.getenv(), root.resolve("tmp")), root);
        while (!Files.exists(dir.resolve(Connection.FILE_NAME))) {
            if (System.nanoTime() - began > PATIENCE.toNanos()) {
                up.close();
                throw new IOException("weir up was not ready within " + PATIENCE.toSeconds() + " s");
            }
            Thread.sleep(100);
        }
        startedIn = Duration.ofNanos(System.nanoTime() - began);
        connection = Connection.read(dir);
    }

    Connection connection() {
        return connection;
    }

    Ports ports() {
        return ports;
    }

    Duration startedIn() {
        return startedIn;
    }

    /** The processor time that each process has used so far, this one and `up` included. */
    Map<String, Duration> processorTimes() {
        Map<String, Duration> times = new LinkedHashMap<>();
        pids().forEach((name, pid) -> times.put(name, processorTime(pid)));
        times.put("load", processorTime(ProcessHandle.current().pid()));
        return times;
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

    private Map<String, Long> pids() {
        Map<String, Long> pids = new LinkedHashMap<>(connection.pids());
        pids.put("up", up.pid());
        return pids;
    }

    private static Duration processorTime(long pid) {
        return ProcessHandle.of(pid)
                .flatMap(process -> process.info().totalCpuDuration())
                .orElseThrow();
    }

    @Override
    public void close() {
        up.close();
    }
}

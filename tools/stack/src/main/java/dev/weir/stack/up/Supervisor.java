package dev.weir.stack.up;

import dev.weir.cli.CommandFailedException;
import dev.weir.cli.client.Service;
import dev.weir.stack.process.Launch;
import dev.weir.stack.process.SupervisedProcess;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** The stack's processes. Until the stack has been ready once, a death is a failure; from then on, it is reported. */
final class Supervisor implements SupervisedProcess.Listener {
    private static final Duration GRACE = Duration.ofSeconds(15);

    /** Callers that still wait get their decisions, and the stores outlive all that write to them. */
    private static final List<Set<String>> STOP_ORDER = List.of(
            Set.of(Service.INGEST.processName(), Service.FINGERPRINT.processName()),
            Set.of(Launches.JOB, Service.ALERT.processName()),
            Set.of(LocalKafka.NAME, LocalRedis.NAME));

    private final Path logs;
    private final PrintWriter err;
    private final List<SupervisedProcess> processes = new CopyOnWriteArrayList<>();
    private volatile @Nullable Runnable onChange;
    private volatile @Nullable String earlyDeath;
    private boolean stopped;

    Supervisor(Path logs, PrintWriter err) {
        this.logs = logs;
        this.err = err;
    }

    synchronized void start(List<Launch> launches) {
        if (stopped) {
            throw new CommandFailedException("the stack was stopped");
        }
        for (Launch launch : launches) {
            SupervisedProcess process = new SupervisedProcess(launch, logs, this);
            processes.add(process);
            process.start();
        }
    }

    void requireNoDeath() {
        String death = earlyDeath;
        if (death != null) {
            throw new CommandFailedException(death);
        }
    }

    /** Marks the stack as ready. The callback runs now, and whenever a process id changes. */
    void keepRunning(Runnable onChange) {
        this.onChange = onChange;
        onChange.run();
    }

    Map<String, Long> pids() {
        Map<String, Long> pids = new LinkedHashMap<>();
        processes.forEach(process -> process.pid().ifPresent(pid -> pids.put(process.name(), pid)));
        return pids;
    }

    @Override
    public void started(SupervisedProcess process) {
        Runnable changed = onChange;
        if (changed != null) {
            changed.run();
        }
    }

    @Override
    public void died(SupervisedProcess process, String how, Duration restartDelay) {
        Runnable changed = onChange;
        if (changed != null) {
            err.printf(
                    "%s %s; restarting it in %d ms (see %s)%n",
                    process.name(), how, restartDelay.toMillis(), process.logFile());
            changed.run();
        } else if (earlyDeath == null) {
            process.cancelRestarts();
            earlyDeath = "%s %s before the stack was ready. The end of %s:%n%s"
                    .formatted(process.name(), how, process.logFile(), process.logTail());
        }
    }

    synchronized void stop() throws InterruptedException {
        stopped = true;
        processes.forEach(SupervisedProcess::cancelRestarts);
        for (Set<String> names : STOP_ORDER) {
            List<SupervisedProcess> stage = processes.stream()
                    .filter(process -> names.contains(process.name()))
                    .toList();
            stage.forEach(SupervisedProcess::askToStop);
            long began = System.nanoTime();
            for (SupervisedProcess process : stage) {
                if (!process.awaitStop(GRACE.minusNanos(System.nanoTime() - began))) {
                    err.printf("%s did not stop within %d s, and was killed%n", process.name(), GRACE.toSeconds());
                }
            }
        }
    }
}

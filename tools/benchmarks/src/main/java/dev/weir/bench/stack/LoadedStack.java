package dev.weir.bench.stack;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.bench.gateway.Audit;
import dev.weir.bench.gateway.Expected;
import dev.weir.bench.gateway.HttpLoad;
import dev.weir.bench.gateway.Routes;
import dev.weir.bench.gateway.Served;
import dev.weir.bench.gateway.Traffic;
import dev.weir.bench.load.Latencies;
import dev.weir.bench.load.Steal;
import dev.weir.bench.process.Effort;
import dev.weir.bench.process.Workplace;
import dev.weir.bench.report.BenchReport;
import dev.weir.bench.report.WrongAnswerException;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.BiConsumer;

/** A stack with its gateway. Each run is told to the report, and is audited as soon as it is over. */
final class LoadedStack implements AutoCloseable {
    static final int STEADY_PER_SECOND = 1000;

    /** The rate while the stack has other work: a start, a restart or a new policy. */
    static final int MODEST_PER_SECOND = 300;

    /** The time between checkpoints, so that a run has its fair share of one. */
    private static final int SUSTAINED_SECONDS = 30;

    /** On cores as busy as this, the compilers use whatever the stack leaves, so a level cost proves nothing. */
    private static final double FULL_SHARE = 0.93;

    private static final int QUICK_SECONDS = 2;
    private static final int LONGEST_WORK_SECONDS = 1800;

    record Run(Served served, Cost cost) {
        Latencies latencies() {
            return served.latencies();
        }
    }

    /** What is done to the stack while payments go on. */
    interface Work {
        void run() throws IOException, InterruptedException;
    }

    private final RunningStack stack;
    private final Effort effort;
    private final BenchReport report;
    private final HttpLoad load;
    private final Audit audit;
    private BiConsumer<Expected, JsonNode> check = Expected::check;

    LoadedStack(Workplace workplace, Map<String, String> settings, BenchReport report)
            throws IOException, InterruptedException {
        this.stack = new RunningStack(workplace, settings);
        this.effort = workplace.effort();
        this.report = report;
        this.load = new HttpLoad(stack.connection().key("gateway"));
        this.audit = new Audit(load, stack.kafka());
        report.note("  a new stack was ready after %.1f s", stack.startedIn().toMillis() / 1e3);
    }

    RunningStack stack() {
        return stack;
    }

    long payments() {
        return load.purchases();
    }

    /** For a policy other than the default one. */
    void checkWith(BiConsumer<Expected, JsonNode> other) {
        check = other;
    }

    int sustainedSeconds() {
        return effort.size(SUSTAINED_SECONDS, QUICK_SECONDS);
    }

    /** The usual timed run, of 1,000 payments and 1,000 fingerprints a second. */
    Run steady(String what) throws InterruptedException {
        Steal.Run<Run, InterruptedException> once =
                () -> paced(what, Traffic.PAIRS, STEADY_PER_SECOND, sustainedSeconds());
        Run run = effort.quick() ? once.run() : Steal.avoiding(report, once);
        WrongAnswerException.check("payments left pending", run.served().pending(), 0);
        WrongAnswerException.check("calls refused", run.served().refused(), 0);
        return run;
    }

    void warmUp() throws InterruptedException {
        boolean level = WarmUp.untilLevel(effort, seconds -> {
            Cost cost =
                    paced("warm-up", Traffic.PAIRS, STEADY_PER_SECOND, seconds).cost();
            return cost.busyShare() < FULL_SHARE ? cost.ofStack() : WarmUp.UNKNOWN;
        });
        report.note("  after %d payments, the cost has %slevelled off", payments(), level ? "" : "not ");
    }

    /** Lets the compilers take in a change, such as a new policy. */
    void settle() throws InterruptedException {
        paced("settling", Traffic.PAIRS, STEADY_PER_SECOND, effort.size(10, 1));
    }

    Run paced(String what, Traffic traffic, int perSecond, int seconds) throws InterruptedException {
        Cost.Meter meter = new Cost.Meter(stack);
        Served served = load.paced(direct(), traffic, perSecond, seconds, () -> false);
        Cost cost = meter.over(served.latencies().requests());
        report.note("  %s: %s", what, served);
        report.note("    µs of processor time a payment: %s", cost);
        audit();
        return new Run(served, cost);
    }

    Cost saturated(String what, int connections, int seconds) throws InterruptedException {
        long before = payments();
        Cost.Meter meter = new Cost.Meter(stack);
        load.saturate(direct(), connections, Duration.ofSeconds(seconds));
        Cost cost = meter.over(payments() - before);
        report.note("  %s: %d payments a second", what, (payments() - before) / seconds);
        report.note("    µs of processor time a payment: %s", cost);
        audit();
        return cost;
    }

    /** Sends at the modest rate until the work is done, and at least enough for a p99. */
    Served during(String what, Routes routes, Traffic traffic, Work work) throws IOException, InterruptedException {
        FutureTask<Boolean> task = new FutureTask<>(() -> {
            work.run();
            return true;
        });
        new Thread(task, "work").start();
        long enough = payments() + Latencies.SAMPLES_FOR_P99;
        try {
            Served served = load.paced(
                    routes,
                    traffic,
                    MODEST_PER_SECOND,
                    LONGEST_WORK_SECONDS,
                    () -> task.isDone() && payments() >= enough);
            report.note("  %s: %s", what, served);
            if (!task.isDone()) {
                throw new IOException(what + ": not done within " + LONGEST_WORK_SECONDS + " s");
            }
            task.get();
            audit();
            return served;
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e.getCause());
        } finally {
            task.cancel(true);
        }
    }

    /** To the stack's own instances, ready or not. */
    Routes direct() {
        return service -> OptionalInt.of(stack.ports().of(service));
    }

    private void audit() {
        report.note("    checked: %s", audit.check(check));
        // Else the audit's garbage might pause the load in the next run.
        System.gc();
    }

    @Override
    public void close() {
        try (stack) {
            load.close();
        }
    }
}

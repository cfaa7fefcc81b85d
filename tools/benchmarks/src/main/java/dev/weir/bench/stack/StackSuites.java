package dev.weir.bench.stack;

import dev.weir.bench.load.Latencies;
import dev.weir.bench.load.RateSearch;
import dev.weir.bench.load.Steal;
import dev.weir.bench.process.Workplace;
import dev.weir.bench.report.BenchReport;
import dev.weir.bench.report.Finding;
import dev.weir.bench.report.WrongAnswerException;
import java.io.IOException;
import java.time.Duration;

/** The benchmarks of the whole local stack, through HTTP, under the default policy. */
public final class StackSuites {
    /** At first the compilers are still at work. */
    private static final Duration SETTLING = Duration.ofSeconds(60);

    private static final Duration IDLE = Duration.ofSeconds(RateSearch.SUSTAINED_SECONDS);

    private StackSuites() {}

    public static void idle(Workplace workplace, BenchReport report) throws IOException, InterruptedException {
        try (RunningStack stack = new RunningStack(workplace)) {
            report.add(Finding.atMost(
                    "Idle stack, seconds until ready", stack.startedIn().toMillis() / 1e3, 30));
            Thread.sleep(SETTLING.toMillis());
            Duration before = processorTime(stack);
            Thread.sleep(IDLE.toMillis());
            double share = (double) processorTime(stack).minus(before).toNanos() / IDLE.toNanos();
            report.add(Finding.atMost("Idle stack, % of one core", 100 * share, 10));
            report.add(Finding.atMost("Idle stack, GB resident", stack.residentBytes() / 1e9, 2.5));
        }
    }

    public static void http(Workplace workplace, BenchReport report) throws IOException, InterruptedException {
        try (RunningStack stack = new RunningStack(workplace);
                HttpLoad load = new HttpLoad(stack, report)) {
            warmUp(load);
            Latencies steady = steady(load, report, "1,000 payments and 1,000 fingerprints a second");
            report.add(Finding.atMost("HTTP to verdict at 1,000 + 1,000 a second, p99 in ms", steady.p99(), 50));
            StoredBytes stored = StoredBytes.of(stack);
            long payments = load.payments();
            report.note(
                    "  bytes for each of %d payments with its fingerprint: Kafka %d, job state %d",
                    payments, stored.kafka() / payments, stored.job() / payments);
            report.note("  Redis holds %d MB", stored.redis() / 1_000_000);
            withReaders(stack, load, report);
            // A payment whose fingerprint never comes takes other code, and is decided twice.
            load.run("warm-up", 1500, 30, false);
            int highest =
                    RateSearch.sustained(2000, report, (rate, seconds) -> load.run(rate + "/s", rate, seconds, false));
            report.add(Finding.atLeast("Highest rate over HTTP with p99 within 100 ms, payments/s", highest, 2000));
            million(stack, load, steady, report);
            long redis = StoredBytes.redis(stack);
            report.note("  Redis holds %d MB after %d payments", redis / 1_000_000, load.payments());
            report.add(Finding.atMost(
                    "Redis's memory at the end / after the first steady run", (double) redis / stored.redis(), 1.1));
        }
    }

    @SuppressWarnings("try") // The readers work on threads of their own.
    private static void withReaders(RunningStack stack, HttpLoad load, BenchReport report) throws InterruptedException {
        try (Readers readers = new Readers(stack, report)) {
            load.run("warm-up", 1000, 30, true);
            Latencies run = steady(load, report, "with eight readers and an export");
            report.add(Finding.atMost("The same with eight readers and an export, p99 in ms", run.p99(), 50));
        }
    }

    private static void million(RunningStack stack, HttpLoad load, Latencies before, BenchReport report)
            throws InterruptedException {
        long began = System.nanoTime();
        Crowd.load(stack.connection());
        report.note("  a million entries and a million keys loaded in %.0f s", (System.nanoTime() - began) / 1e9);
        load.run("settling", 1000, 30, true);
        Latencies after = steady(load, report, "with those");
        String measure = "Latency with a million list entries and a million keys / without, ";
        report.add(Finding.atMost(measure + "p50", after.p50() / before.p50(), 1.2));
        report.add(Finding.atMost(measure + "p99", after.p99() / before.p99(), 1.2));
    }

    /** Five JVMs compile their hot paths on the same cores, which takes a while. */
    private static void warmUp(HttpLoad load) throws InterruptedException {
        load.run("warm-up", 300, 20, true);
        load.run("warm-up", 600, 30, true);
        load.run("warm-up", 1000, 110, true);
    }

    private static Latencies steady(HttpLoad load, BenchReport report, String what) throws InterruptedException {
        return Steal.avoiding(report, () -> {
            Latencies run = load.run(what, 1000, RateSearch.SUSTAINED_SECONDS, true);
            WrongAnswerException.check("payments decided", run.answered(), run.requests());
            return run;
        });
    }

    private static Duration processorTime(RunningStack stack) {
        return stack.processorTimes().entrySet().stream()
                .filter(process -> !process.getKey().equals("load"))
                .map(process -> process.getValue())
                .reduce(Duration.ZERO, Duration::plus);
    }
}

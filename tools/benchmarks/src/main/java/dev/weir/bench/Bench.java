package dev.weir.bench;

import static java.util.Objects.requireNonNullElse;

import dev.weir.bench.backtest.BacktestSuite;
import dev.weir.bench.ledger.LedgerSuite;
import dev.weir.bench.model.ModelSuite;
import dev.weir.bench.operators.FeatureSuite;
import dev.weir.bench.operators.JobSuite;
import dev.weir.bench.operators.JoinSuite;
import dev.weir.bench.operators.MerchantSuite;
import dev.weir.bench.process.Effort;
import dev.weir.bench.process.OrdinaryUser;
import dev.weir.bench.process.Workplace;
import dev.weir.bench.report.BenchReport;
import dev.weir.bench.stack.IdleSuite;
import dev.weir.bench.stack.MillionSuite;
import dev.weir.bench.stack.ParallelSuite;
import dev.weir.bench.stack.PrepareSuite;
import dev.weir.bench.stack.RateSuite;
import dev.weir.bench.stack.ReadersSuite;
import dev.weir.bench.stack.RedisSuite;
import dev.weir.bench.stack.RestartSuite;
import dev.weir.bench.stack.ScoringSuite;
import dev.weir.bench.stack.SharedStack;
import dev.weir.bench.stack.StartSuite;
import dev.weir.bench.stack.SteadySuite;
import dev.weir.bench.topics.Headline;
import dev.weir.bench.topics.TopicSuites;
import dev.weir.cli.BadInputException;
import dev.weir.cli.ExitCode;
import dev.weir.model.json.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import org.apache.flink.util.FileUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Exits with 1 if a suite failed, as it does on a wrong answer. A missed target is only reported. */
@Command(
        name = "weir bench",
        description = "Measure Weir beside its alternatives, on loopback. All suites take over three hours.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields
public final class Bench implements Callable<Integer> {
    /** In the order in which they run. From START on they share a stack, and those that leave a mark on it come last. */
    enum Suite {
        HEADLINE,
        JOIN,
        STREAMS,
        FEATURES,
        JOB,
        MERCHANTS,
        LATENCY,
        SKEW,
        BACKTEST,
        MODEL,
        LEDGER,
        IDLE,
        PARALLEL,
        START,
        HTTP,
        SCORING,
        READERS,
        RATE,
        REDIS,
        MILLION,
        PREPARE,
        RESTART
    }

    /** Most of their time goes on starting processes or on filling Redis, which no smaller size would shorten. */
    private static final Set<Suite> NEVER_QUICK = EnumSet.of(Suite.IDLE, Suite.PARALLEL, Suite.REDIS, Suite.RESTART);

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "SUITE", description = "Any of ${COMPLETION-CANDIDATES} (default: all).")
    private List<Suite> named = List.of();

    @Option(names = "--json", description = "Print a list of {measure, value, target, met, range, runs, quick}.")
    private boolean json;

    @Option(
            names = "--runs",
            paramLabel = "N",
            description = "How often each measure is taken, for its median and range (default: 3, or 1 with --quick).")
    private @Nullable Integer runs;

    @Option(names = "--quick", description = "Run at small sizes, to see within five minutes that the suites work.")
    private boolean quick;

    @Option(
            names = "--chart",
            paramLabel = "FILE",
            description = "Write the curve of the suite headline there, as SVG.")
    private @Nullable Path chart;

    @Option(
            names = "--handbook",
            paramLabel = "FILE",
            description =
                    "The Fraud Detection Handbook's payments, as .csv.gz (default: a made-up file of that shape).")
    private @Nullable Path handbook;

    @Option(
            names = "--payments",
            split = ",",
            paramLabel = "N",
            description = "The ledger's sizes (default: 1000000,10000000).")
    private @Nullable List<Long> payments;

    @Option(
            names = "--databases",
            split = ",",
            paramLabel = "NAME",
            description = "The ledger's databases (default: sqlite,postgresql). WEIR_TEST_POSTGRES names the server.")
    private List<LedgerSuite.Kind> databases = List.of(LedgerSuite.Kind.values());

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Bench())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args));
    }

    @Override
    public Integer call() throws Exception {
        if (handbook != null && !Files.isReadable(handbook)) {
            throw new ParameterException(spec.commandLine(), "--handbook: cannot read " + handbook);
        }
        if (!LedgerSuite.takes(ledgerSizes())) {
            throw new ParameterException(
                    spec.commandLine(), "--payments must be whole thousands that rise, each a multiple of the first");
        }
        Effort effort = new Effort(requireNonNullElse(runs, quick ? 1 : 3), quick);
        if (effort.runs() < 1) {
            throw new ParameterException(spec.commandLine(), "--runs must be at least 1");
        }
        if (OrdinaryUser.isRoot()) {
            return asOrdinaryUser();
        }
        checkChart();
        BenchReport report = new BenchReport(spec.commandLine().getErr(), quick);
        Path home = Path.of(System.getProperty("weir.home", ".")).toAbsolutePath();
        Workplace workplace = new Workplace(home, Files.createTempDirectory("weir-bench-"), effort);
        // In a hook, so that a run that is stopped still gives what it has found.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> finish(report, workplace)));
        int exitCode = 0;
        try (SharedStack shared = new SharedStack(workplace, report)) {
            for (Suite suite : chosen(report)) {
                if (!report.suite(suite.name().toLowerCase(Locale.ROOT), () -> run(suite, workplace, shared, report))) {
                    exitCode = ExitCode.FAILED;
                    // It may have been left with a backlog, or with another policy.
                    shared.discard();
                }
            }
        }
        return exitCode;
    }

    private void finish(BenchReport report, Workplace workplace) {
        spec.commandLine().getOut().println(json ? Json.text(report.results()) : report.table());
        FileUtils.deleteDirectoryQuietly(workplace.scratch().toFile());
    }

    /** Now, and as the user who will write it, so that no run is lost. */
    private void checkChart() {
        if (chart == null) {
            return;
        }
        if (!named.isEmpty() && !named.contains(Suite.HEADLINE)) {
            throw new ParameterException(spec.commandLine(), "--chart needs the suite headline");
        }
        Path folder = chart.toAbsolutePath().getParent();
        boolean writable = Files.exists(chart)
                ? Files.isRegularFile(chart) && Files.isWritable(chart)
                : folder != null && Files.isDirectory(folder) && Files.isWritable(folder);
        if (!writable) {
            throw new ParameterException(
                    spec.commandLine(),
                    "--chart: the user " + System.getProperty("user.name") + " cannot write " + chart);
        }
    }

    private int asOrdinaryUser() throws IOException, InterruptedException {
        PrintWriter err = spec.commandLine().getErr();
        try {
            err.println("weir: this is root, so the benchmarks run as the user nobody");
            return OrdinaryUser.runAgain(
                    Bench.class, spec.commandLine().getParseResult().originalArgs());
        } catch (BadInputException e) {
            err.println("weir: " + e.getMessage());
            return ExitCode.BAD_INPUT;
        }
    }

    private Set<Suite> chosen(BenchReport report) {
        if (!named.isEmpty()) {
            return EnumSet.copyOf(named);
        }
        Set<Suite> suites = EnumSet.allOf(Suite.class);
        if (quick) {
            suites.removeAll(NEVER_QUICK);
            report.note(
                    "--quick leaves these out unless you name them: %s",
                    NEVER_QUICK.toString().toLowerCase(Locale.ROOT));
        }
        return suites;
    }

    private List<Long> ledgerSizes() {
        return requireNonNullElse(payments, quick ? List.of(2_000L, 4_000L) : List.of(1_000_000L, 10_000_000L));
    }

    private void run(Suite suite, Workplace workplace, SharedStack shared, BenchReport report) throws Exception {
        Effort effort = workplace.effort();
        switch (suite) {
            case HEADLINE -> {
                String svg = Headline.run(workplace, report).svg();
                if (chart != null) {
                    Files.writeString(chart, svg);
                }
            }
            case JOIN -> JoinSuite.run(effort, report);
            case STREAMS -> TopicSuites.streams(workplace, report);
            case FEATURES -> FeatureSuite.run(effort, report);
            case JOB -> JobSuite.run(workplace, report);
            case MERCHANTS -> MerchantSuite.run(workplace, report);
            case LATENCY -> TopicSuites.latency(workplace, report);
            case SKEW -> TopicSuites.skew(workplace, report);
            case BACKTEST -> BacktestSuite.run(workplace, handbook, report);
            case MODEL -> ModelSuite.run(workplace, report);
            case LEDGER -> LedgerSuite.run(workplace, databases, ledgerSizes(), report);
            case IDLE -> IdleSuite.run(workplace, report);
            case PARALLEL -> ParallelSuite.run(workplace, report);
            case START -> StartSuite.run(shared, effort, report);
            case HTTP -> SteadySuite.run(shared, effort, report);
            case SCORING -> ScoringSuite.run(shared, effort, report);
            case READERS -> ReadersSuite.run(shared, effort, report);
            case RATE -> RateSuite.run(shared, effort, report);
            case REDIS -> RedisSuite.run(shared, effort, report);
            case MILLION -> MillionSuite.run(shared, effort, report);
            case PREPARE -> PrepareSuite.run(shared, effort, report);
            case RESTART -> RestartSuite.run(shared, effort, report);
        }
    }
}

package dev.weir.cli.backtest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.cli.ExitCode;
import dev.weir.cli.disk.OutputFile;
import dev.weir.cli.io.ProgressBar;
import dev.weir.cli.policy.PolicyFile;
import dev.weir.cli.report.Charts;
import dev.weir.cli.report.ReportPage;
import dev.weir.cli.rows.Notes;
import dev.weir.cli.rows.Repeats;
import dev.weir.cli.rows.RowFiles;
import dev.weir.cli.rows.RowOptions;
import dev.weir.job.launch.BoundedJob;
import dev.weir.model.decision.Decision;
import dev.weir.model.event.CardHasher;
import dev.weir.model.event.NormalForms;
import dev.weir.model.json.Json;
import dev.weir.model.log.Input;
import dev.weir.model.log.JoinSettings;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Runs a policy over files of past events. */
@Command(name = "backtest", description = "Run a policy over past events. Needs no running stack.", sortOptions = false)
@SuppressWarnings("NullAway.Init") // Picocli fills the fields.
public final class BacktestCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Option(names = "--policy", required = true, paramLabel = "P.yaml", description = "The policy to test.")
    private Path policyFile;

    @Option(names = "--compare", paramLabel = "OTHER.yaml", description = "Shows which verdicts this one would change.")
    private @Nullable Path otherFile;

    @Option(names = "--list", paramLabel = "LIST:FIELD[:COLUMN]=FILE", description = "Fills a list from a feed.")
    private List<String> lists = new ArrayList<>();

    @Option(names = "--out", paramLabel = "F.jsonl", description = "Writes the last revision of each decision.")
    private @Nullable Path outFile;

    @Option(names = "--report", paramLabel = "F.html", description = "Writes a page with charts.")
    private @Nullable Path reportFile;

    @Option(names = "--json", description = "Prints the result as JSON.")
    private boolean json;

    @Mixin
    private RowOptions rowOptions;

    @Mixin
    private JoinOptions joinOptions;

    @Override
    public Integer call() {
        JoinSettings settings = joinOptions.settings();
        Duration history = Duration.ofMillis(settings.historyMillis());
        Contenders contenders = new Contenders(
                PolicyFile.read(policyFile, history).policy(),
                otherFile == null ? null : PolicyFile.read(otherFile, history).policy());
        List<ListFeed> feeds = lists.stream().map(ListFeed::parse).toList();
        List<Path> used = new ArrayList<>(rowOptions.files());
        used.add(policyFile);
        if (otherFile != null) {
            used.add(otherFile);
        }
        feeds.forEach(feed -> used.add(feed.file()));
        try (OutputFile out = output("--out", outFile, used);
                OutputFile report = output("--report", reportFile, used)) {
            run(settings, contenders, feeds, out, report);
        }
        return ExitCode.DONE;
    }

    private void run(
            JoinSettings settings,
            Contenders contenders,
            List<ListFeed> feeds,
            @Nullable OutputFile out,
            @Nullable OutputFile report) {
        Notes notes = new Notes(spec.commandLine().getErr());
        NormalForms forms = new NormalForms(new CardHasher(cardHashKey()));
        Coverage coverage = new Coverage();
        List<Input> setup = new ArrayList<>(List.of(contenders.submission()));
        feeds.forEach(feed -> setup.addAll(feed.entries(forms, notes)));
        setup.forEach(coverage::saw);
        try (SortedRows rows = new SortedRows();
                BoundedJob job = new BoundedJob()) {
            RowFiles files = new RowFiles(rowOptions, forms, notes);
            long rejected = files.read(row -> {
                job.warmUp();
                rows.add(row);
                coverage.saw(row.input());
            });
            coverage.requireExactTimes(contenders.policy(), files.coarsestTimes());
            coverage.warn(contenders.policy(), "", notes);
            if (contenders.other() != null) {
                coverage.requireExactTimes(contenders.other(), files.coarsestTimes());
                coverage.warn(contenders.other(), "the compared policy's ", notes);
            }

            Repeats repeats = new Repeats(rowOptions.files());
            Results results = new Results(contenders, repeats, rejected);
            Charts charts = new Charts(contenders.policy(), rows.firstMillis(), rows.lastMillis());
            LastRevisions revisions = new LastRevisions(settings.afterMillis(), repeats, (facts, label) -> {
                Decision decision = results.add(facts, label);
                if (out != null) {
                    out.writeLine(Json.bytes(decision));
                }
                if (report != null) {
                    charts.add(decision, label);
                }
            });
            try (ProgressBar progress = notes.progress("Deciding", rows.size())) {
                Backtest.run(job, settings, setup, rows, revisions, progress);
            }
            repeats.warn(notes);

            if (report != null) {
                report.writeLine(page(results, charts, notes).html().getBytes(UTF_8));
                report.commit();
            }
            if (out != null) {
                out.commit();
            }
            print(results, notes);
        }
    }

    private ReportPage page(Results results, Charts charts, Notes notes) {
        return new ReportPage(
                policyFile,
                rowOptions.files(),
                results.headline(),
                results.card(),
                results.scores(),
                results.comparison(),
                charts,
                notes.warnings());
    }

    private void print(Results results, Notes notes) {
        PrintWriter out = spec.commandLine().getOut();
        if (json) {
            out.println(Json.text(results.json(notes.warnings())));
            return;
        }
        out.println(results.headline());
        results.scores().forEach(grid -> grid.print(out));
        results.comparison().forEach(grid -> grid.print(out));
    }

    private static @Nullable OutputFile output(String option, @Nullable Path path, List<Path> used) {
        if (path == null) {
            return null;
        }
        OutputFile file = OutputFile.create(option, path, used);
        used.add(path);
        return file;
    }

    /** Under a key that others could know, card numbers could be found by trying them all. */
    private static String cardHashKey() {
        String key = System.getenv("WEIR_CARD_HASH_KEY");
        return key == null || key.isBlank() ? UUID.randomUUID().toString() : key;
    }
}

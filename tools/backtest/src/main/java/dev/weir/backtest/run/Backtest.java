package dev.weir.backtest.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.backtest.disk.OutputFile;
import dev.weir.backtest.policy.PolicyFile;
import dev.weir.backtest.progress.ProgressBar;
import dev.weir.backtest.report.Charts;
import dev.weir.backtest.report.ReportPage;
import dev.weir.backtest.rows.Notes;
import dev.weir.backtest.rows.Repeats;
import dev.weir.backtest.rows.RowFiles;
import dev.weir.backtest.rows.RowOptions;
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
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs a policy over files of past events. */
@SuppressWarnings("NullAway.Init") // Picocli fills the fields.
public final class Backtest {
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

    public void run(PrintWriter stdout, PrintWriter stderr) {
        JoinSettings settings = joinOptions.settings();
        Duration history = Duration.ofMillis(settings.historyMillis());
        ComparedPolicies policies = new ComparedPolicies(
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
            run(settings, policies, feeds, out, report, new Notes(stderr), stdout);
        }
    }

    private void run(
            JoinSettings settings,
            ComparedPolicies policies,
            List<ListFeed> feeds,
            @Nullable OutputFile out,
            @Nullable OutputFile report,
            Notes notes,
            PrintWriter stdout) {
        NormalForms forms = new NormalForms(new CardHasher(cardHashKey()));
        Coverage coverage = new Coverage();
        List<Input> setup = new ArrayList<>(List.of(policies.submission()));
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
            coverage.requireExactTimes(policies.policy(), files.coarsestTimes());
            coverage.warn(policies.policy(), "", notes);
            if (policies.other() != null) {
                coverage.requireExactTimes(policies.other(), files.coarsestTimes());
                coverage.warn(policies.other(), "the compared policy's ", notes);
            }

            Repeats repeats = new Repeats(rowOptions.files());
            Results results = new Results(policies, repeats, rejected);
            Charts charts = new Charts(policies.policy(), rows.firstMillis(), rows.lastMillis());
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
                Playback.run(job, settings, setup, rows, revisions, progress);
            }
            repeats.warn(notes);

            if (report != null) {
                ReportPage page = new ReportPage(
                        policyFile,
                        rowOptions.files(),
                        results.headline(),
                        results.card(),
                        results.grids(),
                        charts,
                        notes.warnings());
                report.writeLine(page.html().getBytes(UTF_8));
                report.commit();
            }
            if (out != null) {
                out.commit();
            }
            print(results, notes, stdout);
        }
    }

    private void print(Results results, Notes notes, PrintWriter stdout) {
        if (json) {
            stdout.println(Json.text(results.json(notes.warnings())));
            return;
        }
        stdout.println(results.headline());
        results.grids().forEach(grid -> grid.print(stdout));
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

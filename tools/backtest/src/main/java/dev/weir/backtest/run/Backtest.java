package dev.weir.backtest.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.weir.backtest.disk.OutputFile;
import dev.weir.backtest.export.ExportFile;
import dev.weir.backtest.policy.PolicyFile;
import dev.weir.backtest.policy.Trial;
import dev.weir.backtest.policy.TrialOptions;
import dev.weir.backtest.report.Charts;
import dev.weir.backtest.report.ReportPage;
import dev.weir.backtest.rows.Notes;
import dev.weir.model.decision.Decision;
import dev.weir.model.event.Label;
import dev.weir.model.json.Json;
import dev.weir.model.log.JoinSettings;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Scores a policy on files of past events. */
@SuppressWarnings("NullAway.Init") // Picocli fills the fields.
public final class Backtest {
    /** A line of --out. */
    record Line(
            @JsonUnwrapped Decision decision,
            @Nullable Label label,
            @Nullable Instant labelTime) {
        static Line of(LabelledDecision each) {
            return new Line(each.decision(), each.label() == Label.UNKNOWN ? null : each.label(), each.labelTime());
        }
    }

    /** As the ledger would export it. */
    record Exported(
            Decision decision,
            @Nullable Label label,
            @Nullable Instant labelTime) {
        static Exported of(LabelledDecision each) {
            Line line = Line.of(each);
            return new Exported(line.decision(), line.label(), line.labelTime());
        }
    }

    @Option(names = "--compare", paramLabel = "OTHER.yaml", description = "Shows which verdicts this one would change.")
    private @Nullable Path otherFile;

    @Option(names = "--out", paramLabel = "F.jsonl", description = "Writes each last decision, with its label.")
    private @Nullable Path outFile;

    @Option(
            names = "--training-set",
            paramLabel = "F.csv",
            description = "Writes each event's features and label, in the columns of 'weir export'.")
    private @Nullable Path trainingSetFile;

    @Option(names = "--report", paramLabel = "F.html", description = "Writes a page with charts.")
    private @Nullable Path reportFile;

    @Option(names = "--json", description = "Prints the result as JSON.")
    private boolean json;

    @Mixin
    private TrialOptions whose;

    @Mixin
    private RunOptions options;

    public void run(PrintWriter stdout, PrintWriter stderr) {
        JoinSettings settings = options.join.settings();
        Trial trial = whose.read(options.policyFile(), settings);
        ComparedPolicies policies =
                new ComparedPolicies(trial, otherFile == null ? null : whose.read(otherFile, settings));
        List<Path> used = inputs();
        Notes notes = new Notes(stderr);
        try (OutputFile out = output("--out", outFile, used);
                OutputFile report = output("--report", reportFile, used);
                ExportFile trainingSet =
                        trainingSetFile == null ? null : new ExportFile("--training-set", trainingSetFile, used);
                FileRun run = new FileRun(options, policies, notes)) {
            Results results = new Results(policies, run.repeats(), run.rejected());
            Charts charts = new Charts(trial, run.firstMillis(), run.lastMillis());
            run.play(Run.TO_THE_END, each -> {
                results.add(each);
                if (!trial.covers(each.decision().event())) {
                    return;
                }
                if (out != null) {
                    out.writeLine(Json.bytes(Line.of(each.ifEnforced())));
                }
                if (trainingSet != null) {
                    trainingSet.add(Json.MAPPER.valueToTree(Exported.of(each)));
                }
                if (report != null) {
                    charts.add(each.decision(), each.ifEnforced().label());
                }
            });
            if (report != null) {
                report.writeLine(page(results, charts, notes).html().getBytes(UTF_8));
                report.commit();
            }
            if (out != null) {
                out.commit();
            }
            if (trainingSet != null) {
                trainingSet.commit(stderr);
            }
            print(results, notes, stdout);
        }
    }

    /** All that no output may overwrite. */
    private List<Path> inputs() {
        List<Path> inputs = options.inputs();
        Stream.of(
                        List.of(options.policyFile()),
                        whose.policyFiles(),
                        otherFile == null ? List.<Path>of() : List.of(otherFile))
                .flatMap(List::stream)
                .forEach(policy -> {
                    inputs.add(policy);
                    inputs.addAll(PolicyFile.modelFiles(policy));
                });
        return inputs;
    }

    private ReportPage page(Results results, Charts charts, Notes notes) {
        return new ReportPage(
                options.policyFile(),
                options.files(),
                results.headline(),
                results.card(),
                results.grids(),
                charts,
                notes.warnings());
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
}

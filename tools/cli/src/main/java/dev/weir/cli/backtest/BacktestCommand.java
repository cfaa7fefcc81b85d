package dev.weir.cli.backtest;

import dev.weir.backtest.rows.RowOptions;
import dev.weir.backtest.run.Backtest;
import dev.weir.backtest.run.JoinOptions;
import dev.weir.cli.ExitCode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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
        new Backtest(
                        rowOptions,
                        policyFile,
                        otherFile,
                        lists,
                        outFile,
                        reportFile,
                        json,
                        spec.commandLine().getOut(),
                        spec.commandLine().getErr())
                .run(joinOptions.settings());
        return ExitCode.DONE;
    }
}

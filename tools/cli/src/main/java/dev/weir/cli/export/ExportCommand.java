package dev.weir.cli.export;

import static dev.weir.backtest.score.NumberFormats.count;

import dev.weir.backtest.export.ExportFile;
import dev.weir.backtest.export.TimeRange;
import dev.weir.backtest.policy.MerchantIds;
import dev.weir.cli.ExitCode;
import dev.weir.cli.WeirCommand;
import dev.weir.cli.client.Service;
import dev.weir.cli.client.StackOptions;
import dev.weir.model.json.Times;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Copies the ledger's events to a file, which appears whole or not at all. */
@Command(name = "export", description = "Write the ledger's events, with their features and labels, to a file.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields
public final class ExportCommand extends WeirCommand {
    @Mixin
    private StackOptions stack;

    @Option(names = "--out", required = true, paramLabel = "FILE", description = "A .csv or a .jsonl file.")
    private Path out;

    @Mixin
    private TimeRange range;

    @Option(
            names = "--merchant",
            paramLabel = "ID",
            converter = MerchantIds.class,
            description = "Only this merchant's events.")
    private @Nullable String merchantId;

    @Override
    public Integer call() {
        try (ExportFile file = new ExportFile("--out", out, List.of())) {
            Optional<ExportPages.Found> found = new ExportPages(stack.client(Service.ALERT), merchantId, err())
                    .read(range.from(), range.until(), file::add);
            file.commit(err());
            out().println(found.map(this::summary)
                    .orElse("Wrote no events to " + out + ": the ledger has none in that range."));
        }
        return ExitCode.DONE;
    }

    private String summary(ExportPages.Found found) {
        return "Wrote %s, from %s to %s, to %s."
                .formatted(
                        count(found.events(), "event"),
                        Times.format(found.oldest()),
                        Times.format(found.newest()),
                        out);
    }
}

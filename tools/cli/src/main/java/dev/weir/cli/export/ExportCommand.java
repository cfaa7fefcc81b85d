package dev.weir.cli.export;

import static dev.weir.cli.client.StackClient.encode;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.backtest.disk.OutputFile;
import dev.weir.backtest.progress.ProgressBar;
import dev.weir.cli.BadInputException;
import dev.weir.cli.CommandFailedException;
import dev.weir.cli.ExitCode;
import dev.weir.cli.client.Service;
import dev.weir.cli.client.StackClient;
import dev.weir.cli.client.StackOptions;
import dev.weir.model.input.Fields;
import dev.weir.model.json.Json;
import dev.weir.model.json.Times;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Copies the ledger's events to a file, which appears whole or not at all. It holds one page in memory. */
@Command(name = "export", description = "Write the ledger's events, with their features and labels, to a file.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields
public final class ExportCommand implements Callable<Integer> {
    /** A ledger that is filling may be so for hours. Once an export has begun, it waits longer for an outage to pass. */
    private static final Duration PATIENCE_AT_FIRST = Duration.ofSeconds(3);

    @Spec
    private CommandSpec spec;

    @Mixin
    private StackOptions stack;

    @Option(names = "--out", required = true, paramLabel = "FILE", description = "A .csv or a .jsonl file.")
    private Path out;

    @Option(names = "--from", paramLabel = "TIME", description = "Such as 2030-01-31T00:00:00Z (default: the oldest).")
    private @Nullable String from;

    @Option(names = "--until", paramLabel = "TIME", description = "Not included (default: now).")
    private @Nullable String until;

    @Override
    public Integer call() throws IOException {
        String name = out.toString().toLowerCase(Locale.ROOT);
        if (!name.endsWith(".csv") && !name.endsWith(".jsonl")) {
            throw new BadInputException("--out must end in .csv or .jsonl");
        }
        String query = query();
        String summary;
        try (OutputFile file = OutputFile.create("--out", out, List.of())) {
            if (name.endsWith(".csv")) {
                try (SpooledCsv csv = new SpooledCsv(out.toAbsolutePath().resolveSibling("."))) {
                    summary = fetch(query, csv::add);
                    csv.writeTo(file.stream(), spec.commandLine().getErr());
                }
            } else {
                summary = fetch(query, row -> file.writeLine(Json.bytes(row)));
            }
            file.commit();
        }
        spec.commandLine().getOut().println(summary);
        return ExitCode.DONE;
    }

    private String query() {
        Instant first = from == null ? null : Fields.time("--from", from);
        Instant end = until == null ? null : Fields.time("--until", until);
        if (first != null && end != null && !first.isBefore(end)) {
            throw new BadInputException("--from must be before --until");
        }
        return (first == null ? "" : "&from=" + Times.format(first))
                + (end == null ? "" : "&until=" + Times.format(end));
    }

    /** Returns what to tell the user. The number of events is known only at the end, so the bar goes by their times. */
    private String fetch(String query, Consumer<Map<String, JsonNode>> rows) {
        StackClient client = stack.client(Service.ALERT);
        JsonNode page =
                checked(client.withPatience(PATIENCE_AT_FIRST).get("/v1/export" + query.replaceFirst("&", "?")));
        if (page.path("items").isEmpty()) {
            return "Wrote no events to " + out + ": the ledger has none in that range.";
        }
        String end = page.path("until").asText();
        Instant oldest = timeOf(page.path("items").path(0));
        Instant newest = oldest;
        long count = 0;
        long minutes = Duration.between(oldest, Instant.parse(end)).toMinutes() + 1;
        try (ProgressBar bar = new ProgressBar(spec.commandLine().getErr(), "Minutes of events read", minutes)) {
            while (true) {
                long minutesBefore = Duration.between(oldest, newest).toMinutes();
                for (JsonNode item : page.path("items")) {
                    rows.accept(ExportRow.of(item));
                    newest = timeOf(item);
                    count++;
                }
                bar.advance(Duration.between(oldest, newest).toMinutes() - minutesBefore);
                if (page.path("next").isNull()) {
                    break;
                }
                page = checked(client.get("/v1/export?until=" + encode(end) + "&after="
                        + encode(page.path("next").asText())));
            }
        }
        return String.format(
                Locale.ROOT,
                "Wrote %,d events, from %s to %s, to %s.",
                count,
                Times.format(oldest),
                Times.format(newest),
                out);
    }

    private static JsonNode checked(JsonNode page) {
        if (!page.path("items").isArray() || !page.has("next") || !page.has("until")) {
            throw new CommandFailedException("the answer is no export: is this the address of alert-service?");
        }
        return page;
    }

    private static Instant timeOf(JsonNode item) {
        return Instant.parse(item.path("decision").path("time").asText());
    }
}

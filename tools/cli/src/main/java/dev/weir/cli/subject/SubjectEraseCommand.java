package dev.weir.cli.subject;

import static dev.weir.backtest.score.NumberFormats.count;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.backtest.rows.Notes;
import dev.weir.cli.CommandFailedException;
import dev.weir.cli.ExitCode;
import dev.weir.cli.WeirCommand;
import dev.weir.cli.client.Service;
import dev.weir.cli.client.StackClient;
import dev.weir.cli.client.StackOptions;
import java.io.Console;
import java.time.Duration;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Shows what an erasure would take, and then erases it. */
@Command(name = "erase", description = "Erase a person for good, after showing what will go.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields
public final class SubjectEraseCommand extends WeirCommand {
    /** The reply comes only when all is erased. */
    private static final Duration LONGEST_ERASURE = Duration.ofMinutes(10);

    @Mixin
    private SubjectOptions subject;

    @Mixin
    private StackOptions stack;

    @Option(names = "--lists", description = "Also remove the person's list entries, so that they match no more.")
    private boolean lists;

    @Option(names = "--dry-run", description = "Only show what would go.")
    private boolean dryRun;

    @Option(names = "--yes", description = "Do not ask first. The command asks only in a terminal.")
    private boolean yes;

    @Override
    public Integer call() {
        StackClient alerts = stack.client(Service.ALERT).withReplyTimeout(LONGEST_ERASURE);
        Map<String, Object> request = subject.request();
        show(alerts.post("/v1/subjects/preview", request));
        if (dryRun) {
            out().println("Nothing was erased, because of --dry-run.");
            return ExitCode.DONE;
        }
        confirm();
        request.put("lists", lists);
        JsonNode done = alerts.post("/v1/subjects/erasure", request);
        out().println("Erased as of " + done.path("time").asText() + ": "
                + amounts(done, done.path("listEntries").asLong()) + ".");
        return ExitCode.DONE;
    }

    private void show(JsonNode preview) {
        long entries = preview.path("listEntries").asLong();
        out().println("An erasure takes the personal data out of " + amounts(preview, lists ? entries : 0) + ".");
        list("Values that are this person's alone:", preview.path("identifiers"));
        list(
                "Values that other events have too. Note any that are this person's, and erase each in turn:",
                preview.path("sharedIdentifiers"));
        if (preview.path("identifiersTruncated").asBoolean()) {
            out().println("There are more values than are shown here.");
        }
        if (!lists && entries > 0) {
            out().println("List entries that stay, unless you give --lists: " + count(entries) + ".");
        }
    }

    private void list(String heading, JsonNode values) {
        if (!values.isEmpty()) {
            out().println(heading);
        }
        for (JsonNode each : values) {
            String where = each.hasNonNull("merchantId")
                    ? " at " + each.path("merchantId").asText()
                    : "";
            out().println(Notes.printable("  " + each.path("field").asText() + " "
                    + each.path("value").asText() + where));
        }
    }

    @SuppressWarnings("SystemConsoleNull") // Where a JDK gives a console without a terminal, no answer means no.
    private void confirm() {
        Console terminal = System.console();
        if (!yes && terminal != null) {
            String answer = terminal.readLine("This cannot be undone. Type yes to erase: ");
            if (answer == null || !answer.strip().equalsIgnoreCase("yes")) {
                throw new CommandFailedException("nothing was erased");
            }
        }
    }

    private static String amounts(JsonNode counts, long listEntries) {
        return "%s, %s, %s and %s"
                .formatted(
                        count(counts.path("events").asLong(), "event"),
                        count(counts.path("comments").asLong(), "comment"),
                        count(counts.path("profiles").asLong(), "profile"),
                        listEntries == 1 ? "1 list entry" : count(listEntries) + " list entries");
    }
}

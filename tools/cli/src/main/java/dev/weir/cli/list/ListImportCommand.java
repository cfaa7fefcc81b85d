package dev.weir.cli.list;

import dev.weir.backtest.policy.MerchantIds;
import dev.weir.cli.BadInputException;
import dev.weir.cli.ExitCode;
import dev.weir.cli.WeirCommand;
import dev.weir.cli.client.Service;
import dev.weir.cli.client.StackOptions;
import dev.weir.files.feed.Feed;
import dev.weir.files.feed.FeedOptions;
import dev.weir.files.text.TextFile;
import dev.weir.model.event.Field;
import dev.weir.model.input.Fields;
import dev.weir.model.list.ListEntryReader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Loads a feed into a list. It reads the whole file before it changes anything. */
@Command(name = "import", description = "Load a feed, or a column of a CSV or JSON Lines file, into a list.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields
public final class ListImportCommand extends WeirCommand {
    @Mixin
    private StackOptions stack;

    @Parameters(index = "0", paramLabel = "LIST", description = "The list's name, such as block.")
    private String list;

    @Parameters(index = "1", paramLabel = "FILE", description = "The feed.")
    private Path file;

    @Option(
            names = "--field",
            required = true,
            paramLabel = "FIELD",
            description = "What the values are: an entity such as ip or entities.phone; bin, country or emailDomain;"
                    + " or value for any text.")
    private String fieldName;

    @Option(
            names = "--column",
            paramLabel = "COLUMN",
            description = "The heading of the column to read, or its number from 1. For ranges, START..END.")
    private @Nullable String column;

    @Option(names = "--prefix", paramLabel = "WORD", description = "Read only the lines that start with this word.")
    private @Nullable String prefix;

    @Option(names = "--encoding", description = "Of a file without a byte-order mark. Default: UTF-8.")
    private Charset encoding = StandardCharsets.UTF_8;

    @Option(
            names = "--until",
            paramLabel = "TIME",
            description = "When the entries stop matching, such as 2030-01-31T00:00:00Z.")
    private @Nullable String until;

    @Option(
            names = "--replace",
            description = "Then remove the list's imported entries of this field that the feed does not have.")
    private boolean replace;

    @Option(names = "--include-private", description = "Import private and loopback ranges too.")
    private boolean includePrivate;

    @Option(
            names = "--merchant",
            paramLabel = "ID",
            converter = MerchantIds.class,
            description = "Make the entries hold for this merchant alone.")
    private @Nullable String merchantId;

    @Option(names = "--dry-run", description = "Print the values that would be imported. Needs no stack.")
    private boolean dryRun;

    @Override
    public Integer call() {
        ListEntryReader.listName(list);
        Instant end = end();
        FeedOptions options = new FeedOptions(Field.fromString(fieldName), column, prefix, includePrivate);
        Feed feed = Feed.read(TextFile.open(file, encoding), options, problem -> err().println(file + ", " + problem));
        if (feed.values().isEmpty() && replace) {
            throw new BadInputException(
                    "nothing was changed: %s has no value to import, and --replace would empty the list"
                            .formatted(file));
        }
        if (dryRun) {
            feed.printableValues().forEach(out()::println);
            return ExitCode.DONE;
        }
        ListImport load = new ListImport(
                stack.client(Service.ALERT), list, merchantId, feed, "From " + file.getFileName(), err());
        ListImport.Added added = load.add(end);
        out().printf(
                        Locale.ROOT,
                        "List %s%s, field %s: %,d written%n",
                        list,
                        merchantId == null ? "" : " of " + merchantId,
                        feed.field(),
                        added.written());
        count(added.unchanged(), "unchanged");
        count(added.kept(), "written by hand, and left as they are");
        count(replace ? load.removeOthers() : 0, "removed");
        count(feed.repeats(), "repeated in the file");
        count(feed.privateRanges(), "skipped as private or loopback (--include-private takes them)");
        count(feed.badLines(), "skipped as no value");
        return ExitCode.DONE;
    }

    private @Nullable Instant end() {
        Instant end = until == null ? null : Fields.time("--until", until);
        if (end != null && !end.isAfter(Instant.now())) {
            throw new BadInputException("--until is in the past, so no entry would ever match");
        }
        return end;
    }

    private void count(int count, String what) {
        if (count > 0) {
            out().printf(Locale.ROOT, "  %,d %s%n", count, what);
        }
    }
}

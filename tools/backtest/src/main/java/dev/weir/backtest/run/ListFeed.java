package dev.weir.backtest.run;

import static dev.weir.backtest.score.NumberFormats.count;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.backtest.rows.Notes;
import dev.weir.files.feed.Feed;
import dev.weir.files.feed.FeedOptions;
import dev.weir.files.text.TextFile;
import dev.weir.model.event.Field;
import dev.weir.model.event.NormalForms;
import dev.weir.model.input.InvalidInputException;
import dev.weir.model.input.MalformedInputException;
import dev.weir.model.list.ListEntry;
import dev.weir.model.list.ListEntryReader;
import dev.weir.model.log.Input;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One --list option. Its feed is read as "list import" reads it. */
record ListFeed(String list, Field field, @Nullable String column, Path file) {
    private static final Pattern OPTION = Pattern.compile("([^:=]+):([^:=]+)(?::([^=]+))?=(.+)");

    static ListFeed parse(String argument) {
        Matcher parts = OPTION.matcher(argument);
        if (!parts.matches()) {
            throw new MalformedInputException(
                    "--list must be LIST:FIELD=FILE or LIST:FIELD:COLUMN=FILE, such as block:ip=drop.txt");
        }
        try {
            return new ListFeed(
                    ListEntryReader.listName(parts.group(1)),
                    Field.fromString(parts.group(2)),
                    parts.group(3),
                    Path.of(parts.group(4)));
        } catch (InvalidInputException e) {
            throw new MalformedInputException("--list " + argument + ": the " + e.getMessage());
        }
    }

    /** @param merchantId whose entries they are; null for the installation's */
    List<Input> entries(@Nullable String merchantId, NormalForms forms, Notes notes) {
        Feed feed;
        try {
            feed = Feed.read(
                    TextFile.open(file, UTF_8),
                    new FeedOptions(field, column, null, false),
                    problem -> notes.say(file + ", " + problem));
        } catch (MalformedInputException e) {
            throw new MalformedInputException(
                    e.getMessage() + ". In a backtest, a feed's column goes in --list LIST:FIELD:COLUMN=FILE.");
        }
        if (feed.badLines() > 0) {
            notes.warnOnce("Skipped in %s as no value: %s.".formatted(file, count(feed.badLines(), "line")));
        }
        ListEntryReader reader = new ListEntryReader(forms);
        return feed.values().stream()
                .<Input>map(value -> new Input.ListEntryWritten(
                        list,
                        new ListEntry(field, reader.value(field, value), null, null, null, merchantId),
                        true,
                        "feed"))
                .toList();
    }
}

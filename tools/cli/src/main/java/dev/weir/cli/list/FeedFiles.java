package dev.weir.cli.list;

import dev.weir.cli.BadInputException;
import dev.weir.cli.io.TextFiles;
import dev.weir.files.feed.Feed;
import dev.weir.model.event.Field;
import dev.weir.model.input.InvalidInputException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a feed from a user's file. */
public final class FeedFiles {
    private FeedFiles() {}

    public static Feed read(Path file, Field field, boolean includePrivate, Consumer<String> report) {
        return read(file, field, null, includePrivate, report, "");
    }

    /**
     * Each report of a skipped line names the file.
     *
     * @param otherWay ends the advice for a feed whose column is not clear
     */
    static Feed read(
            Path file,
            Field field,
            @Nullable String column,
            boolean includePrivate,
            Consumer<String> report,
            String otherWay) {
        try (BufferedReader reader = TextFiles.open(file)) {
            return Feed.read(
                    reader.lines(), field, column, includePrivate, problem -> report.accept(file + ", " + problem));
        } catch (InvalidInputException e) {
            throw new BadInputException(
                    e.field().equals("feed") ? file + " " + e.problem() + otherWay : file + ": " + e.getMessage());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

package dev.weir.cli.list;

import dev.weir.cli.io.TextFiles;
import dev.weir.model.event.Field;
import dev.weir.model.feed.Feed;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Reads a feed from a user's file. */
public final class FeedFiles {
    private FeedFiles() {}

    /** Each report of a skipped line names the file. */
    public static Feed read(Path file, Field field, boolean includePrivate, Consumer<String> report) {
        try (BufferedReader reader = TextFiles.open(file)) {
            return Feed.read(reader.lines(), field, includePrivate, problem -> report.accept(file + ", " + problem));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

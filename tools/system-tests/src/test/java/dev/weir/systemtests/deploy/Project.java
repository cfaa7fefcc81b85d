package dev.weir.systemtests.deploy;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import dev.weir.systemtests.fixture.Cli;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the project's own files, by paths from its root. */
final class Project {
    private Project() {}

    /** The file, or the files below the folder, but for pictures and a developer's own secrets. */
    static List<Path> files(String path) {
        try (Stream<Path> files = Files.walk(Cli.HOME.resolve(path))) {
            return files.filter(Files::isRegularFile)
                    .filter(file -> !file.toString().matches(".*\\.(png|svg|env)"))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String text(String... paths) {
        return Stream.of(paths)
                .flatMap(path -> files(path).stream())
                .map(Project::read)
                .collect(joining("\n"));
    }

    static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The first group of each match. */
    static List<String> matches(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    static Set<String> distinct(String pattern, String text) {
        return matches(pattern, text).stream().collect(toCollection(TreeSet::new));
    }
}

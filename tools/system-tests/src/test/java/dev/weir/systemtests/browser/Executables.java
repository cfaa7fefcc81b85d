package dev.weir.systemtests.browser;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

final class Executables {
    private Executables() {}

    /** The program that the variable names, or else the first on the PATH with one of these names. */
    static Optional<Path> find(String variable, List<String> names) {
        Stream<Path> onPath = Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .flatMap(folder -> names.stream().map(name -> Path.of(folder, name)));
        return Optional.ofNullable(System.getenv(variable))
                .map(Path::of)
                .or(() -> onPath.filter(Files::isExecutable).findFirst());
    }
}

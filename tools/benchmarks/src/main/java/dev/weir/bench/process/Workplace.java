package dev.weir.bench.process;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Where a run finds the built project, and where it may write.
 *
 * @param scratch removed when the run ends
 */
public record Workplace(Path home, Path scratch) {
    public Path newFolder(String name) throws IOException {
        return Files.createTempDirectory(scratch, name);
    }

    public String weirCommand() {
        return home.resolve("weir").toString();
    }
}

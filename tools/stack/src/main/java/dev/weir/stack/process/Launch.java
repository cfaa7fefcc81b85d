package dev.weir.stack.process;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;

/**
 * How to start one process. Secrets belong in the environment or a file, because every user can read a command line.
 *
 * @param scratch its working folder, emptied before each start, since a killed process leaves its temporary files
 */
public record Launch(String name, List<String> command, Map<String, String> environment, Path scratch) {

    Process start() throws IOException {
        PathUtils.cleanDirectory(Files.createDirectories(scratch));
        ProcessBuilder builder = new ProcessBuilder(Watchdog.tie(command))
                .directory(scratch.toFile())
                .redirectErrorStream(true);
        builder.environment().clear();
        builder.environment().putAll(environment);
        return builder.start();
    }

    @Override
    public String toString() {
        return name;
    }
}

package dev.weir.systemtests.deploy;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Runs the manual's commands as a reader would: in a shell, with none of Weir's variables set. */
final class Bash {
    private Bash() {}

    /** Returns what the script printed, and fails if any of its commands does. The argument is its "$1". */
    static String run(Path folder, String script, Path argument) throws IOException, InterruptedException {
        Path output = folder.resolve("output");
        ProcessBuilder builder = new ProcessBuilder("bash", "-euo", "pipefail", "-c", script, "-", argument.toString())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("WEIR_"));
        Process process = builder.start();
        try {
            boolean succeeded = process.waitFor(5, MINUTES) && process.exitValue() == 0;
            assertThat(succeeded).as("%s%n%s", script, Files.readString(output)).isTrue();
            return Files.readString(output);
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
    }
}

package dev.weir.systemtests.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.weir.cli.client.Service;
import dev.weir.systemtests.fixture.Cli;
import dev.weir.systemtests.fixture.Stack;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs each block of commands in the README, and looks for the output that follows it there. They run in the unpacked
 * archive, because the sources' ./weir might start a build inside the build. The shared stack is the README's "up".
 */
class ReadmeIT {
    @TempDir
    Path scratch;

    @Test
    void theCommandsWorkFromTheArchiveInAPathWithASpace() throws Exception {
        String version = Project.matches("<version>(.+)</version>", Project.text("pom.xml"))
                .get(0);
        Path archive = Cli.HOME.resolve("target/weir-" + version + ".tar.gz");
        assumeTrue(System.getProperty("quick") == null, "-Dquick builds no archive");
        Path home = Files.createDirectory(scratch.resolve("my weir"));
        Bash.run(home, "tar -xzf \"$1\" --strip-components=1; ln -s bin/weir weir", archive);
        Stack stack = Stack.shared();
        Bash.run(home, "mkdir .weir; cp \"$1/connection.json\" .weir", stack.dir());

        String readme = Project.text("README.md");
        List<String> commands = Project.matches("(?s)```sh\n(.*?)```", readme);
        List<String> outputs = Project.matches("(?s)```text\n(.*?)```", readme);
        assertThat(commands).isNotEmpty().hasSameSizeAs(outputs);
        String ingest = stack.ports().url(Service.INGEST).getAuthority();
        for (int i = 0; i < commands.size(); i++) {
            assertThat(Bash.run(home, commands.get(i).replace("localhost:8080", ingest), home))
                    .containsSubsequence(outputs.get(i).split("…\n"));
        }
    }
}

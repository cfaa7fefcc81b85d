package dev.weir.systemtests.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.systemtests.fixture.Cli;
import dev.weir.systemtests.fixture.Stack;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the tutorial's commands in one shell, on a new installation, and looks for the output that the page shows. */
class TutorialIT {
    /** The project's own ./weir might start a build inside the build, so this one only runs the jar. */
    private static final String WRITE_LAUNCHER = """
            printf '#!/usr/bin/env bash\\nexec "${JAVA_HOME:+$JAVA_HOME/bin/}java" -jar %q "$@"\\n' "$1" > weir
            chmod +x weir
            """;

    @Test
    void theCommandsPrintWhatThePageShows(@TempDir Path folder) throws Exception {
        String page = Project.text("docs/tutorial.md");
        String commands = String.join("", Project.matches("(?s)```sh\n(.*?)```", page));
        try (Stack stack = Stack.startPrivate(Map.of())) {
            Bash.run(folder, WRITE_LAUNCHER, Cli.HOME.resolve("tools/cli/target/weir-cli.jar"));
            Bash.run(folder, "ln -s \"$1\" .weir", stack.dir());

            assertThat(Bash.run(folder, commands, folder))
                    .containsSubsequence(Project.matches("(?s)```text\n(.*?)```", page));
        }
    }
}

package dev.weir.stack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.cli.Weir;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LocalWeirTest {
    @ParameterizedTest
    @CsvSource({"--help, 0, demo", "up --help, 0, --external", "up --port 70000, 2, weir: --port must be from 1 to"})
    void theAddedCommandsWorkLikeTheOthers(String commandLine, int exitCode, String text) {
        StringWriter said = new StringWriter();
        PrintWriter writer = new PrintWriter(said);

        assertThat(Weir.run(LocalWeir.COMMANDS, writer, writer, commandLine.split(" ")))
                .isEqualTo(exitCode);
        assertThat(said.toString()).contains(text);
    }
}

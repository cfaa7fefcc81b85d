package dev.weir.backtest.disk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.model.input.MalformedInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputFileTest {
    @TempDir
    Path folder;

    @Test
    void replacesTheOldFileOnlyOnCommit() throws IOException {
        Path path = Files.writeString(folder.resolve("out"), "old");
        try (OutputFile file = OutputFile.create("--out", path, List.of())) {
            file.writeLine("abandoned".getBytes(UTF_8));
        }
        assertThat(path).hasContent("old");

        try (OutputFile file = OutputFile.create("--out", path, List.of())) {
            file.writeLine("new".getBytes(UTF_8));
            file.commit();
        }
        assertThat(path).hasContent("new");
        assertThat(folder.toFile().list()).containsExactly("out");
    }

    @Test
    void refusesAnInputUnderAnyName() throws IOException {
        Path input = Files.writeString(folder.resolve("in.csv"), "rows");
        Path symbolic = Files.createSymbolicLink(folder.resolve("symbolic"), input);
        Path hard = Files.createLink(folder.resolve("hard"), input);

        for (Path path : List.of(input, folder.resolve("./in.csv"), symbolic, hard)) {
            assertThatThrownBy(() -> OutputFile.create("--out", path, List.of(input)))
                    .isInstanceOf(MalformedInputException.class)
                    .hasMessageContaining("would overwrite");
        }
    }

    @Test
    void refusesAnotherOutputAFolderAndAMissingFolder() {
        Path path = folder.resolve("new");
        assertThatThrownBy(() -> OutputFile.create("--report", path, List.of(path)))
                .hasMessageContaining("would overwrite");
        assertThatThrownBy(() -> OutputFile.create("--out", folder, List.of()))
                .hasMessageContaining("not a regular file");
        assertThatThrownBy(() -> OutputFile.create("--out", path.resolve("deeper"), List.of()))
                .hasMessageContaining("folder must exist");
    }
}

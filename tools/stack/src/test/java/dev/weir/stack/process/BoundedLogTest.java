package dev.weir.stack.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BoundedLogTest {
    @Test
    void onlyTheLatestTwoFilesStay(@TempDir Path folder) throws IOException {
        BoundedLog log = new BoundedLog(folder.resolve("x.log"), 4);
        for (String line : List.of("a\n", "b\n", "c\n", "d\n", "e\n")) {
            log.drain(new ByteArrayInputStream(line.getBytes(UTF_8)));
        }
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("x.log", "x.log.1");
        assertThat(folder.resolve("x.log.1")).hasContent("c\nd\n");
        assertThat(log.tail(5)).isEqualTo("e");
    }
}

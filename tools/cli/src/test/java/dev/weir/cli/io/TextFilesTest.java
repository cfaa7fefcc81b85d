package dev.weir.cli.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.weir.cli.BadInputException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextFilesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aByteOrderMarkAndLineEndsChangeNothing(String charset) throws IOException {
        Path file = Files.writeString(folder.resolve("f"), "\uFEFFZoë\r\nb\rc", Charset.forName(charset));
        assertThat(TextFiles.read(file)).isEqualTo("Zoë\nb\nc\n");
    }

    @Test
    void anotherEncodingIsRefusedRatherThanMisread() throws IOException {
        Path file = Files.writeString(folder.resolve("f"), "Zoë\n", ISO_8859_1);
        assertThatExceptionOfType(BadInputException.class)
                .isThrownBy(() -> TextFiles.read(file))
                .withMessage(file + " is not UTF-8 text: save it as UTF-8");
    }
}

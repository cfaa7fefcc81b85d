package dev.weir.files.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.weir.model.input.MalformedInputException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextFileTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aByteOrderMarkChangesNothing(String charset) throws IOException {
        Path file = Files.writeString(folder.resolve("f"), "\uFEFFZoë\r\nb\rc", Charset.forName(charset));
        assertThat(TextFile.read(file, 100)).isEqualTo("Zoë\r\nb\rc");
    }

    @Test
    void anotherEncodingIsRefusedRatherThanMisread() throws IOException {
        Path file = Files.writeString(folder.resolve("f"), "Zoë\n", ISO_8859_1);
        assertThatExceptionOfType(MalformedInputException.class)
                .isThrownBy(() -> TextFile.read(file, 100))
                .withMessage(file + " is not UTF-8 text: save it as UTF-8");
    }

    @Test
    void aWorkbookIsCalledOne() throws IOException {
        Path file = folder.resolve("f.xlsx");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            zip.putNextEntry(new ZipEntry("xl/workbook.xml"));
        }
        assertThatExceptionOfType(MalformedInputException.class)
                .isThrownBy(() -> TextFile.read(file, 100))
                .withMessageContaining("save a workbook as CSV");
    }
}

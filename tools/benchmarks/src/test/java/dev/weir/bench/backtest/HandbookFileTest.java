package dev.weir.bench.backtest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.cli.BadInputException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HandbookFileTest {
    private static final String HEADINGS = "TRANSACTION_ID,TX_DATETIME,CUSTOMER_ID,TERMINAL_ID,TX_AMOUNT\n";

    @TempDir
    Path dir;

    @Test
    void aFileThatIsNotCompressedIsRefused() throws IOException {
        assertRefused(Files.writeString(dir.resolve("plain.csv"), HEADINGS), "as a .csv.gz file");
    }

    @Test
    void otherColumnsAreRefused() throws IOException {
        assertRefused(compressed("id,time\n"), "must have the columns TRANSACTION_ID");
    }

    @Test
    void aBadRowIsNamedByItsLine() throws IOException {
        assertRefused(compressed(HEADINGS + "0,2018-04-01 00:00:31,596,3156,57.16\n1,yesterday\n"), "line 3");
    }

    private Path compressed(String text) throws IOException {
        Path file = dir.resolve("payments.csv.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
            out.write(text.getBytes(UTF_8));
        }
        return file;
    }

    private static void assertRefused(Path file, String reason) {
        assertThatThrownBy(() -> new HandbookFile(file).forEach(payment -> {}))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(reason);
    }
}

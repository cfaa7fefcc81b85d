package dev.weir.cli.rows;

import dev.weir.cli.BadInputException;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;

/** A text file, gzipped or not, that can be read more than once. */
record TextFile(Path path, Charset encoding) {
    private static final int BUFFER_BYTES = 64 << 10;
    private static final int HEAD_CHARS = 64 << 10;

    Reader open() {
        if (!Files.isRegularFile(path)) {
            throw new BadInputException(
                    path + (Files.exists(path) ? " must be a file, not a folder or a pipe" : " does not exist"));
        }
        try {
            InputStream raw = new BufferedInputStream(Files.newInputStream(path), BUFFER_BYTES);
            raw.mark(2);
            boolean gzipped = (raw.read() | raw.read() << 8) == GZIPInputStream.GZIP_MAGIC;
            raw.reset();
            BOMInputStream text = BOMInputStream.builder()
                    .setInputStream(gzipped ? new GZIPInputStream(raw, BUFFER_BYTES) : raw)
                    .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                    .get();
            return new InputStreamReader(text, text.hasBOM() ? Charset.forName(text.getBOMCharsetName()) : encoding);
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    String head() {
        try (Reader reader = open()) {
            char[] head = new char[HEAD_CHARS];
            return new String(head, 0, IOUtils.read(reader, head));
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    BadInputException unreadable(IOException e) {
        return new BadInputException(
                path + (e instanceof EOFException ? " is cut short" : " cannot be read: " + e.getMessage()));
    }
}

package dev.weir.files.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.model.input.MalformedInputException;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A user's text, gzipped or not, that is read once from top to bottom. Whatever stops the reading is a {@link
 * MalformedInputException} that names the file. Bytes of another encoding do not: they matter only in a cell that is
 * used, where {@link #isGarbled} shows them.
 */
public final class TextFile implements AutoCloseable {
    private static final int HEAD_CHARS = 64 << 10;

    private final String name;
    private final BufferedReader reader;
    private final String head;

    private TextFile(String name, Reader text) {
        this.name = name;
        this.reader = new BufferedReader(text, HEAD_CHARS);
        this.head = peek(HEAD_CHARS);
        if (head.startsWith("PK\3\4") || head.indexOf('\0') >= 0) {
            close();
            throw malformed("is not text: save a workbook as CSV in UTF-8, or unpack a zip archive");
        }
    }

    public static TextFile of(String name, String text) {
        return new TextFile(name, new StringReader(text));
    }

    /** A byte order mark wins over the encoding. */
    public static TextFile open(Path path, Charset encoding) {
        if (!Files.exists(path)) {
            throw new MalformedInputException(path + ": no such file");
        }
        try {
            InputStream raw = new BufferedInputStream(new FileInputStream(path.toFile()), HEAD_CHARS);
            raw.mark(2);
            boolean gzipped = (raw.read() | raw.read() << 8) == GZIPInputStream.GZIP_MAGIC;
            raw.reset();
            BOMInputStream bytes = BOMInputStream.builder()
                    .setInputStream(gzipped ? new GZIPInputStream(raw, HEAD_CHARS) : raw)
                    .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                    .get();
            Charset charset = bytes.hasBOM() ? Charset.forName(bytes.getBOMCharsetName()) : encoding;
            return new TextFile(path.toString(), new InputStreamReader(bytes, charset));
        } catch (IOException e) {
            throw unreadable(path.toString(), e);
        }
    }

    /** Stops one character past the limit, so that a large file given by mistake is refused without being read. */
    public static String read(Path path, int limit) {
        try (TextFile file = open(path, UTF_8)) {
            String text = file.peek(limit + 1);
            if (isGarbled(text)) {
                throw file.malformed("is not UTF-8 text: save it as UTF-8");
            }
            return text;
        }
    }

    /** True if the text has the character that a decoder puts in the place of bytes that it cannot read. */
    public static boolean isGarbled(String text) {
        return text.indexOf('\ufffd') >= 0;
    }

    public String name() {
        return name;
    }

    /** The first lines, which the reader will still give. */
    public String head() {
        int wholeLines = head.lastIndexOf('\n');
        return head.length() < HEAD_CHARS || wholeLines < 0 ? head : head.substring(0, wholeLines);
    }

    public Reader reader() {
        return reader;
    }

    public @Nullable String readLine() {
        try {
            return reader.readLine();
        } catch (IOException e) {
            throw unreadable(name, e);
        }
    }

    /** The problem goes on from the file's name, as "is empty" does. */
    public MalformedInputException malformed(String problem) {
        return new MalformedInputException(name + " " + problem);
    }

    public static MalformedInputException unreadable(String name, IOException e) {
        return new MalformedInputException(
                name + (e instanceof EOFException ? " is cut short" : " cannot be read: " + e.getMessage()));
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(reader);
    }

    private String peek(int chars) {
        try {
            char[] text = new char[chars];
            reader.mark(chars + 1);
            int length = IOUtils.read(reader, text);
            reader.reset();
            return new String(text, 0, length);
        } catch (IOException e) {
            throw unreadable(name, e);
        }
    }
}

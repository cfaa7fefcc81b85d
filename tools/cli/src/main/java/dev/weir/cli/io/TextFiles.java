package dev.weir.cli.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.cli.BadInputException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/**
 * Reads users' text files: UTF-8, or what a byte order mark declares. A file that is missing or in another encoding is a
 * {@link BadInputException} that names it.
 */
public final class TextFiles {
    private TextFiles() {}

    /** The whole file, with every line ended by "\n". */
    public static String read(Path file) {
        try (BufferedReader reader = open(file)) {
            return reader.lines().map(line -> line + "\n").collect(Collectors.joining());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static BufferedReader open(Path file) {
        if (Files.isDirectory(file)) {
            throw new BadInputException(file + " is a folder, not a file");
        }
        try {
            return decode(Files.newInputStream(file), file.toString());
        } catch (NoSuchFileException e) {
            throw new BadInputException(file + ": no such file");
        } catch (AccessDeniedException e) {
            throw new BadInputException(file + ": permission denied");
        } catch (IOException e) {
            throw new BadInputException(file + " cannot be read: " + e.getMessage());
        }
    }

    private static BufferedReader decode(InputStream bytes, String name) throws IOException {
        BOMInputStream marked = BOMInputStream.builder()
                .setInputStream(bytes)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        Charset charset = marked.hasBOM() ? Charset.forName(marked.getBOMCharsetName()) : UTF_8;
        return new BufferedReader(new InputStreamReader(marked, charset.newDecoder()) {
            @Override
            public int read(char[] buffer, int offset, int length) throws IOException {
                try {
                    return super.read(buffer, offset, length);
                } catch (CharacterCodingException e) {
                    throw new BadInputException(name + " is not " + charset + " text: save it as UTF-8");
                }
            }
        });
    }
}

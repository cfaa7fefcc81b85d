package dev.weir.stack.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** A process's output, in NAME.log. A full file becomes NAME.log.1, in place of the one before. */
record BoundedLog(Path file, long maxBytes) {
    private static final int BUFFER_BYTES = 16 << 10;

    /** Returns when the stream ends. */
    void drain(InputStream output) throws IOException {
        byte[] buffer = new byte[BUFFER_BYTES];
        for (int count = output.read(buffer); count >= 0; count = output.read(buffer)) {
            append(Arrays.copyOf(buffer, count));
        }
    }

    /** The last lines, without stack frames. */
    String tail(int count) {
        try {
            List<String> lines = new String(Files.readAllBytes(file), UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("\t"))
                    .toList();
            return lines.stream().skip(Math.max(0, lines.size() - count)).collect(Collectors.joining("\n"));
        } catch (IOException e) {
            return "(it logged nothing)";
        }
    }

    private void append(byte[] bytes) {
        try {
            if (Files.exists(file) && Files.size(file) + bytes.length > maxBytes) {
                Files.move(file, file.resolveSibling(file.getFileName() + ".1"), REPLACE_EXISTING);
            }
            Files.write(file, bytes, CREATE, APPEND);
        } catch (IOException e) {
            // Reading must go on: a process whose output is not taken would hang.
        }
    }
}

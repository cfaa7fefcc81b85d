package dev.weir.stack.up;

import dev.weir.cli.client.Connection;
import dev.weir.model.json.Json;
import dev.weir.stack.process.Watchdog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;

/** The file that says that the stack is ready. It goes when the stack stops, or when this process is killed. */
final class ConnectionFile {
    private final Path file;
    private final Process remover;
    private boolean removed;

    ConnectionFile(Path file) throws IOException {
        Files.deleteIfExists(file);
        this.file = file;
        this.remover = Watchdog.removeAtEnd(file);
    }

    /** Asks for the content under the lock, so that older process ids never replace newer ones. */
    synchronized void write(Supplier<Connection> content) throws IOException {
        if (!removed) {
            StackFolder.writePrivately(
                    file, Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsBytes(content.get()));
        }
    }

    synchronized void remove() throws IOException {
        removed = true;
        remover.toHandle().destroyForcibly();
        Files.deleteIfExists(file);
    }
}

package dev.weir.cli.client;

import static java.util.Objects.requireNonNull;

import dev.weir.cli.BadInputException;
import dev.weir.model.json.Json;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Map;

/**
 * How to reach a running local stack: the content of its connection.json.
 *
 * @param keys by role
 * @param pids by process; one that is waiting for its restart is left out
 * @param kafka the bootstrap servers
 * @param redis a URL with the password
 */
public record Connection(
        Map<String, String> urls, Map<String, String> keys, Map<String, Long> pids, String kafka, String redis) {
    public static final String FILE_NAME = "connection.json";

    public Connection {
        requireNonNull(urls, "urls");
        requireNonNull(keys, "keys");
        requireNonNull(pids, "pids");
    }

    public static Connection read(Path dir) {
        Path file = dir.resolve(FILE_NAME);
        try {
            return Json.MAPPER.readValue(Files.readAllBytes(file), Connection.class);
        } catch (NoSuchFileException e) {
            throw new BadInputException(
                    "no stack is running in " + dir + ": start one with 'weir up', or name its folder with --dir");
        } catch (IOException e) {
            throw new BadInputException(file + " cannot be read: it must be one that this user's 'weir up' wrote");
        }
    }

    public URI url(Service service) {
        return URI.create(requireNonNull(urls.get(service.shortName())));
    }

    public String key(String role) {
        return requireNonNull(keys.get(role), role);
    }

    public StackClient client(Service service, String role) {
        return new StackClient(url(service), key(role));
    }

    @Override
    public String toString() {
        return "Connection" + urls;
    }
}

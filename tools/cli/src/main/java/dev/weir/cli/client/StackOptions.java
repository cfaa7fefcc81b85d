package dev.weir.cli.client;

import dev.weir.cli.BadInputException;
import dev.weir.kafka.KafkaSettings;
import dev.weir.model.json.Json;
import dev.weir.model.log.ClearCards;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Says which running stack a command talks to. An option wins over the environment, and that over ./.weir. */
public final class StackOptions {
    public static final String DEFAULT_DIR = ".weir";

    @Option(names = "--dir", paramLabel = "DIR", description = "The folder of a local stack (default: .weir).")
    private @Nullable Path dir;

    @Option(
            names = "--url",
            paramLabel = "URL",
            description = "The address of a remote stack's service, instead of --dir (or set WEIR_URL).")
    private @Nullable String url;

    @Option(
            names = "--key",
            paramLabel = "KEY",
            description = "The API key for --url. Prefer WEIR_KEY, which other users cannot see.")
    private @Nullable String key;

    /** A local stack is called with its admin key. */
    public StackClient client(Service service) {
        if (dir != null && url != null) {
            throw new BadInputException("give --dir or --url, not both");
        }
        String remote = dir != null ? null : optionOr(url, "WEIR_URL");
        if (remote == null) {
            Connection local = connection();
            return new StackClient(local.url(service), key != null ? checked(key) : local.key("admin"));
        }
        String remoteKey = optionOr(key, "WEIR_KEY");
        if (remoteKey == null) {
            throw new BadInputException("a remote stack needs a key: set WEIR_KEY");
        }
        return new StackClient(httpUrl(remote), checked(remoteKey));
    }

    /** From WEIR_KAFKA_*, unless those name no brokers, or other ones than --dir uses. */
    public KafkaSettings kafka() {
        if (dir == null && optionOr(null, KafkaSettings.BOOTSTRAP_SERVERS) != null) {
            return new KafkaSettings(System.getenv());
        }
        if (url != null || (dir == null && optionOr(null, "WEIR_URL") != null)) {
            throw new BadInputException(
                    "this command reads Kafka itself: for a remote stack, set " + KafkaSettings.BOOTSTRAP_SERVERS);
        }
        // A stack that runs with --external needs the TLS and SASL settings that go with its brokers.
        String brokers = connection().kafka();
        return new KafkaSettings(
                brokers.equals(System.getenv(KafkaSettings.BOOTSTRAP_SERVERS))
                        ? System.getenv()
                        : Map.of(KafkaSettings.BOOTSTRAP_SERVERS, brokers));
    }

    /** Of the installation that {@link #kafka} reaches. */
    public @Nullable String cardHashKey() {
        if (dir == null && optionOr(null, KafkaSettings.BOOTSTRAP_SERVERS) != null) {
            return optionOr(null, ClearCards.KEY_VARIABLE);
        }
        Path secrets = folder().resolve("secrets.json");
        try {
            return Json.MAPPER
                    .readTree(Files.readAllBytes(secrets))
                    .path("cardHashKey")
                    .textValue();
        } catch (IOException e) {
            throw new BadInputException(secrets + " cannot be read");
        }
    }

    private Connection connection() {
        return Connection.read(folder());
    }

    private Path folder() {
        return Objects.requireNonNullElse(dir, Path.of(DEFAULT_DIR));
    }

    private static @Nullable String optionOr(@Nullable String option, String variable) {
        String value = option != null ? option : System.getenv(variable);
        return value == null || value.isBlank() ? null : value.strip();
    }

    /** The HTTP client would repeat a key that is no valid header in its error. */
    private static String checked(String key) {
        if (!key.matches("\\p{Graph}+")) {
            throw new BadInputException("the key must be printable ASCII without spaces");
        }
        return key;
    }

    private static URI httpUrl(String text) {
        String problem = "--url must be an address such as https://weir.example.com, with no password or query";
        try {
            URI parsed = new URI(text.replaceFirst("/+$", ""));
            if (parsed.getHost() == null
                    || !Set.of("http", "https").contains(String.valueOf(parsed.getScheme()))
                    || parsed.getUserInfo() != null
                    || parsed.getQuery() != null) {
                throw new BadInputException(problem);
            }
            return parsed;
        } catch (URISyntaxException e) {
            throw new BadInputException(problem);
        }
    }
}

package dev.weir.stack.up;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.stack.process.Launch;
import dev.weir.stack.process.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import redis.embedded.core.ExecutableProvider;

/** Redis or Valkey from the PATH, or else the Redis 6.2 that the weir command carries. */
public final class LocalRedis {
    static final String NAME = "redis";

    private static final String CONFIG = """
            bind %s
            port %d
            requirepass %s
            dir "%s"
            appendonly yes
            auto-aof-rewrite-min-size 512mb
            save ""
            """;

    private LocalRedis() {}

    public static String url(Ports ports, String password) {
        return "redis://:" + password + "@" + Ports.HOST + ":" + ports.redis();
    }

    public static Launch launch(StackFolder folder, Ports ports, String password, Map<String, String> environment)
            throws IOException {
        Path data = folder.data(NAME);
        String quotable = data.toString().replace("\\", "\\\\").replace("\"", "\\\"");
        Path config = StackFolder.writePrivately(
                data.resolve("redis.conf"),
                CONFIG.formatted(Ports.HOST, ports.redis(), password, quotable).getBytes(UTF_8));
        Optional<Path> installed =
                Programs.find("redis-server", environment).or(() -> Programs.find("valkey-server", environment));
        Path program = installed.isPresent()
                ? installed.get()
                : ExecutableProvider.newJarResourceProvider(data.toFile()).get().toPath();
        return new Launch(NAME, List.of(program.toString(), config.toString()), environment, folder.scratch(NAME));
    }
}

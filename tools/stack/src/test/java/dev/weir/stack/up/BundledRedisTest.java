package dev.weir.stack.up;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.stack.process.Launch;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisDataException;

/** The Redis of a machine that has none on its PATH. */
@Timeout(60)
class BundledRedisTest {
    private static final String PASSWORD = "only-for-this-test";

    private final Ports ports = Ports.anyFree();

    @Test
    void itWantsThePasswordAndKeepsItsData(@TempDir Path dir) throws IOException, InterruptedException {
        try (StackFolder folder = StackFolder.claim(dir.resolve("a \"stack\""))) {
            run(folder, redis -> {
                assertThat(redis.info("server")).contains("redis_version:6.2");
                redis.set("kept", "yes");
            });
            run(folder, redis -> assertThat(redis.get("kept")).isEqualTo("yes"));
        }
    }

    private void run(StackFolder folder, Consumer<Jedis> check) throws IOException, InterruptedException {
        PrintWriter err = new PrintWriter(new StringWriter());
        Supervisor supervisor = new Supervisor(folder.logs(), err);
        Launch launch = LocalRedis.launch(folder, ports, PASSWORD, Map.of());
        assertThat(String.join(" ", launch.command())).doesNotContain(PASSWORD);
        supervisor.start(List.of(launch));
        try (Jedis redis = new Jedis(Ports.HOST, ports.redis())) {
            new Readiness(supervisor, err).awaitPort(LocalRedis.NAME, ports.redis());
            assertThatThrownBy(() -> redis.get("kept"))
                    .isInstanceOf(JedisDataException.class)
                    .hasMessageContaining("NOAUTH");
            redis.auth(PASSWORD);
            check.accept(redis);
        } finally {
            supervisor.stop();
        }
    }
}

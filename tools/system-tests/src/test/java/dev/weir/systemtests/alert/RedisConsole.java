package dev.weir.systemtests.alert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.model.json.Json;
import dev.weir.systemtests.fixture.Stack;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.util.List;

/** Sends one inline command to a test stack's own Redis. */
final class RedisConsole {
    private RedisConsole() {}

    static JsonNode secrets(Stack stack) throws IOException {
        assumeTrue(stack.connection().pids().containsKey("redis"), "Redis is not a local process");
        return Json.MAPPER.readTree(stack.dir().resolve("secrets.json").toFile());
    }

    static void run(Stack stack, String command) throws IOException {
        String password = secrets(stack).path("redisPassword").asText();
        int port = stack.ports().redis();
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.getOutputStream().write(("AUTH " + password + "\r\n" + command + "\r\n").getBytes(UTF_8));
            BufferedReader replies = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
            assertThat(List.of(replies.readLine(), replies.readLine())).noneMatch(reply -> reply.startsWith("-"));
        }
    }
}

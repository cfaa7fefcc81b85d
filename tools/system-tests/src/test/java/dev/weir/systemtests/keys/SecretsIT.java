package dev.weir.systemtests.keys;

import static dev.weir.cli.client.Service.ALERT;
import static dev.weir.cli.client.Service.FINGERPRINT;
import static dev.weir.cli.client.Service.INGEST;
import static dev.weir.systemtests.fixture.Api.expect;
import static dev.weir.systemtests.fixture.Api.fields;
import static dev.weir.systemtests.fixture.Api.fresh;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.cli.client.Service;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Stack;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SecretsIT {
    private static final String CARD = "5105105105105100";
    private static final String SPACED = "5105 1051 0510 5100";

    private final Stack stack = Stack.shared();
    private final Api api = stack.api();

    @Test
    void noCardNumberOrIssuedKeyIsStoredLoggedOrEchoed() throws IOException {
        String name = fresh("key");
        String key = expect(201, api.call(ALERT, "POST", "/v1/keys", fields("name", name, "role", "sdk"), "admin"))
                .path("key")
                .asText();
        JsonNode decision = api.pay("cardId", SPACED);
        assertThat(api.pay("cardId", Long.parseLong(CARD)).at("/event/cardId")).isEqualTo(decision.at("/event/cardId"));
        Map<String, Object> past = fields("type", "decline", "id", fresh("old"), "cardId", CARD);
        List<Object> history = List.of(fields("time", Instant.now(), "event", past));
        expect(200, api.call(INGEST, "POST", "/v1/history", history, "admin"));

        List<String> shown = new ArrayList<>(List.of(decision.toString()));
        for (String bad : List.of("{\"cardId\": \"%s\",", "{\"%s\": 1}", "{\"id\": 1, \"amount\": \"%s \"}")) {
            shown.add(api.call(INGEST, "POST", "/v1/transactions", bad.formatted(CARD), "gateway")
                    .body());
        }
        shown.add(api.call(INGEST, "PATCH", "/v1/profiles/" + CARD, "{}", "gateway")
                .body());
        shown.add(api.call(FINGERPRINT, "POST", "/v1/fingerprints?key=" + key, "{", "sdk")
                .body());
        for (Service service : Service.values()) {
            shown.add(api.call(service, "GET", "/q/metrics", null, "admin").body());
        }
        assertThat(shown).allSatisfy(text -> assertThat(text).doesNotContain(CARD, SPACED, key));
        assertThat(filesHolding(List.of(CARD, SPACED, key))).isEmpty();
        expect(204, api.call(ALERT, "DELETE", "/v1/keys/" + name, null, "admin"));
    }

    private List<Path> filesHolding(List<String> secrets) throws IOException {
        List<Path> found = new ArrayList<>();
        Files.walkFileTree(stack.dir(), new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
                try {
                    String content = attributes.isRegularFile() ? Files.readString(file, ISO_8859_1) : "";
                    if (secrets.stream().anyMatch(content::contains)) {
                        found.add(file);
                    }
                    return FileVisitResult.CONTINUE;
                } catch (IOException e) {
                    return visitFileFailed(file, e);
                }
            }

            /** The stack is running, and checkpoints come and go. */
            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
                return failure instanceof NoSuchFileException
                        ? FileVisitResult.CONTINUE
                        : super.visitFileFailed(file, failure);
            }
        });
        return found;
    }
}

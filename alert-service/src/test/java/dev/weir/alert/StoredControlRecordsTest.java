package dev.weir.alert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.alert.webhook.endpoint.EndpointChange;
import dev.weir.alert.webhook.outbox.OutboxRecord;
import dev.weir.ledger.review.AlertAction;
import dev.weir.model.json.Json;
import dev.weir.model.log.Wire;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class StoredControlRecordsTest {
    /** The file stands for what users have on their control topic. Add lines to it; never change one. */
    @Test
    void everyKindHasASampleThatOpensWhole() throws Exception {
        Map<String, Class<?>> types = new HashMap<>();
        for (Class<?> type : List.of(AlertAction.class, EndpointChange.class, OutboxRecord.class)) {
            for (JsonSubTypes.Type kind : type.getAnnotation(JsonSubTypes.class).value()) {
                types.put(kind.name(), type);
            }
        }

        Set<String> sampled = new HashSet<>();
        for (String line : Files.readAllLines(Path.of("src/test/resources/stored/control.jsonl"))) {
            JsonNode stored = Json.MAPPER.readTree(line);
            String kind = stored.path(Wire.KIND).asText();
            assertThat(types).containsKey(kind);
            Object opened = Wire.read(line.getBytes(UTF_8), types.get(kind));
            assertThat(Json.MAPPER.readTree(Wire.write(opened))).isEqualTo(stored);
            sampled.add(kind);
        }
        assertThat(sampled).isEqualTo(types.keySet());
    }
}

package dev.weir.backtest.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.model.event.Field;
import dev.weir.model.json.Json;
import dev.weir.model.list.ListKey;
import dev.weir.model.log.JobOutput.Facts;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AsDecidedTest {
    /** As the job finds them once the profile and the entry of that time have been swept off the log. */
    private static final Facts COMPUTED = read("""
            {"kind": "facts.v1", "event": {"type": "transaction", "id": "t1", "userId": "ada"}, "contentHash": "h",
             "timeMillis": 1, "fingerprints": [{"status": "missing"}], "lists": [], "features": {"n": 3}, "profile": {}}
            """, Facts.class);

    @Test
    void aDecidedEventKeepsTheProfileListsAndFingerprintOfItsTime() {
        AsDecided then = read("""
                {"id": "t1", "verdict": "block", "fingerprint": {"status": "matched", "riskScore": 70},
                 "lists": [{"list": "watch", "field": "userId", "value": "ada"}], "profile": {"tier": "gold"}}
                """, AsDecided.class);

        Facts facts = Json.read(Json.bytes(then), AsDecided.class).restoredIn(COMPUTED);

        assertThat(facts.profile()).isEqualTo(Map.of("tier", "gold"));
        assertThat(facts.lists()).containsExactly(new ListKey("watch", Field.USER_ID, "ada", null));
        assertThat(facts.fingerprint().riskScore()).isEqualTo(70);
        assertThat(facts.features()).isEqualTo(COMPUTED.features());
        assertThat(then.wentThrough()).isFalse();
    }

    @Test
    void anImportedEventHasWhatTheJobFinds() {
        AsDecided then = read("{\"id\": \"t1\", \"status\": \"imported\"}", AsDecided.class);

        assertThat(then.restoredIn(COMPUTED)).isEqualTo(COMPUTED);
        assertThat(then.wentThrough()).isTrue();
    }

    private static <T> T read(String json, Class<T> type) {
        return Json.read(json.getBytes(UTF_8), type);
    }
}

package dev.weir.index.decision;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.index.follow.Position;
import dev.weir.model.event.EventKey;
import dev.weir.model.log.Outcome;
import dev.weir.model.log.UnreadableRecordException;
import dev.weir.model.log.Wire;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;

class StoredDecisionTest {
    private static final String DECISION = """
            {"type":"login","id":"订单/ 1","time":"2027-01-04T09:30:00.125Z","status":"decided","revision":2,\
            "verdict":"allow","reasons":[],"shadow":[],"skipped":[],"fingerprint":{"status":"missing"},"lists":[],\
            "features":{"sum":1.50},"event":{"type":"login","id":"订单/ 1"},"fromALaterRelease":{"a":"}"}}""";

    @Test
    void keepsTheLogsJsonByteForByte() throws UnreadableRecordException {
        byte[] value =
                ("{\"kind\":\"decision.v1\",\"decision\":" + DECISION + ",\"contentHash\":\"h\"}").getBytes(UTF_8);
        Outcome.Decided decided = (Outcome.Decided) Wire.read(value, Outcome.class);
        StoredDecision stored =
                StoredDecision.fromFrame(StoredDecision.of(decided, new ConsumerRecord<>("t", 3, 77, "k", value))
                        .frame());

        assertThat(new String(stored.json(), UTF_8)).isEqualTo(DECISION);
        assertThat(List.of(stored.key(), stored.revision(), stored.contentHash(), stored.position()))
                .containsExactly(new EventKey("login", "订单/ 1"), 2, "h", new Position(3, 77));
    }

    @Test
    void pointersKeepTheirStoredForm() {
        Revisions revisions = Revisions.none(1_000).with(1, new Position(0, 5)).with(2, new Position(0, 9));

        assertThat(revisions.text()).isEqualTo("1000 1 0 5 2 0 9");
        assertThat(Revisions.parse(revisions.text())).isEqualTo(revisions);
        assertThat(revisions.latest()).isEqualTo(new Position(0, 9));
    }
}

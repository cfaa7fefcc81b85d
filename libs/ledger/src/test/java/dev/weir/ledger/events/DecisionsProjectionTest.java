package dev.weir.ledger.events;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.model.event.CardHasher;
import java.time.Clock;
import java.time.Duration;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;

class DecisionsProjectionTest {
    @Test
    void theFirstEnginesShortCardNumbersAreHashedWhereverTheyStand() throws Exception {
        CardHasher cards = new CardHasher("key");
        String decision = """
                {"type":"transaction","id":"500000000009","time":"2027-01-04T09:30:00.000Z","revision":1,"verdict":"block",\
                "reasons":[{"rule":"r","values":{"event.cardId":"CARD"}}],"shadow":[],"skipped":[],\
                "fingerprint":{"status":"missing"},"lists":[{"list":"l","field":"cardId","value":"CARD"}],\
                "features":{"last":[{"cardId":"CARD"},{"cardId":"500000000008"}]},\
                "event":{"type":"transaction","id":"500000000009","cardId":"CARD"}}""";
        String record = "{\"kind\":\"decision.v1\",\"contentHash\":\"0\",\"decision\":"
                + decision.replace("CARD", "500000000009") + "}";

        EventWriter.Revision read = new DecisionsProjection(new Horizon(Clock.systemUTC(), Duration.ZERO), cards)
                .read(new ConsumerRecord<>("t", 0, 0, "k", record.getBytes(UTF_8)));

        assertThat(new String(read.json(), UTF_8)).isEqualTo(decision.replace("CARD", cards.protect("500000000009")));
        assertThat(read.decision().event().cardId()).startsWith("card_");
    }
}

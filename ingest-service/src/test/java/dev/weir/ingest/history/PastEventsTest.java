package dev.weir.ingest.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.model.event.CardHasher;
import dev.weir.model.event.EventReader;
import dev.weir.model.event.NormalForms;
import dev.weir.model.input.JsonInput;
import dev.weir.model.log.Input.PastEventImported;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class PastEventsTest {
    private static final String GOOD = "{'time': '2026-01-01T01:00:00+01:00',"
            + " 'event': {'id': 1, 'amount': 2, 'currency': 'EUR', 'cardId': '4012888888881881'}}";

    @Test
    void aPastEventTakesTheSameNormalFormAsALiveOne() {
        PastEventImported past = read(GOOD).get(0);
        assertThat(past.time()).isEqualTo("2026-01-01T00:00:00Z");
        assertThat(past.event().type()).isEqualTo("transaction");
        assertThat(past.event().cardId()).startsWith("card_");
    }

    @Test
    void aWrongItemIsNamedByItsPlace() {
        assertRefused(GOOD + ", " + GOOD.replace("EUR", "EURO"), "[1].event.currency");
        assertRefused("{'event': {'type': 'login', 'id': 1}}", "[0].time");
        assertRefused("{'event': 5}", "[0].event");
        assertRefused(GOOD + ", 5", "[1]");
    }

    @Test
    void aBatchHasALimit() {
        String full = String.join(",", Collections.nCopies(PastEvents.MAX_BATCH, GOOD));
        assertThat(read(full)).hasSize(PastEvents.MAX_BATCH);
        assertRefused(full + "," + GOOD, "body");
        assertRefused("", "body");
    }

    private static void assertRefused(String items, String field) {
        assertThatThrownBy(() -> read(items)).hasFieldOrPropertyWithValue("field", field);
    }

    private static List<PastEventImported> read(String items) {
        return new PastEvents(new EventReader(new NormalForms(new CardHasher("key"))), event -> event)
                .read(JsonInput.parse(("[" + items.replace('\'', '"') + "]").getBytes(UTF_8)));
    }
}

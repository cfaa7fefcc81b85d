package dev.weir.alert.console.queue;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.alert.console.web.Form;
import dev.weir.alert.review.alerts.Selection;
import dev.weir.ledger.review.Seen;
import dev.weir.model.event.EventKey;
import dev.weir.model.event.Field;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TicksTest {
    @Test
    void anIdMayHoldSlashes() {
        assertThat(read("alert=1970-01-01T00:00:00Z/transaction/a/b"))
                .isEqualTo(
                        new Ticks.Rows(List.of(new Selection.Name(new EventKey("transaction", "a/b"), Instant.EPOCH))));
    }

    @Test
    void groupsStandForAsManyAlertsAsTheirRowsShowed() {
        assertThat(read("by=userId&group=a/b&group=c&size=2/a/b&size=40/a&size=3/c"))
                .isEqualTo(new Ticks.Groups(Field.USER_ID, Set.of("a/b", "c"), 5, null));
    }

    @ParameterizedTest
    @ValueSource(strings = {"status=open&by=ip&group=", "everything=true", "everything=true&count=-1", "alert=t"})
    void whatNoPageShowedIsRefused(String body) {
        assertThatThrownBy(() -> read(body)).hasMessageStartingWith("rows must be chosen");
    }

    @Test
    void aPagesStampReadsBack() {
        Drawn drawn = new Drawn(new Seen(-1, 7), Instant.ofEpochMilli(1234));

        assertThat(Drawn.read(drawn.text())).isEqualTo(drawn);
        assertThatThrownBy(() -> Drawn.read(null)).hasMessageContaining("reload the page");
    }

    private static Ticks read(String body) {
        return Ticks.read(Form.of(body.getBytes(UTF_8)));
    }
}

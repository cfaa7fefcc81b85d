package dev.weir.alert.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.weir.model.log.UnreadableRecordException;
import dev.weir.model.log.Wire;
import java.util.List;
import org.junit.jupiter.api.Test;

class ControlOwnerTest {
    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = Wire.KIND)
    @JsonTypeName("alert-noted.v1")
    record Noted(String text) {}

    @Test
    void readsItsOwnAndSkipsOthersAndTombstones() throws UnreadableRecordException {
        assertThat(ControlOwner.ALERTS.read(Wire.write(new Noted("x")), Noted.class))
                .isEqualTo(new Noted("x"));
        assertThat(ControlOwner.ALERTS.read("{\"kind\":\"webhook-anything.v9\"}".getBytes(UTF_8), Noted.class))
                .isNull();
        assertThat(ControlOwner.ALERTS.read(null, Noted.class)).isNull();
    }

    @Test
    void whatIsNobodysIsUnreadable() {
        for (String record : List.of("{\"kind\":\"stray.v1\"}", "{\"kind\":\"alert-unknown.v1\"}", "{}", "[", "")) {
            assertThatThrownBy(() -> ControlOwner.ALERTS.read(record.getBytes(UTF_8), Noted.class))
                    .isInstanceOf(UnreadableRecordException.class);
        }
    }
}

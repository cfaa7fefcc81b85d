package dev.weir.index.recent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.model.event.EventKey;
import org.junit.jupiter.api.Test;

class StoredDecisionTest {
    private static final String JSON = "{\"sum\":1.50,\"fromALaterRelease\":{\"a\":\"\\n\"}}";

    @Test
    void aFrameHasTheShapeThatTheFirstReleaseWritesAndReads() {
        StoredDecision heard = StoredDecision.fromFrame(("login\t订单/ 1\t2\th\t3\t77\n" + JSON).getBytes(UTF_8));

        assertThat(heard.key()).isEqualTo(new EventKey("login", "订单/ 1"));
        assertThat(heard.contentHash()).isEqualTo("h");
        assertThat(heard.json()).asString(UTF_8).isEqualTo(JSON);
        assertThat(heard.frame(2)).asString(UTF_8).isEqualTo("login\t订单/ 1\t2\th\t0\t0\n" + JSON);
    }
}

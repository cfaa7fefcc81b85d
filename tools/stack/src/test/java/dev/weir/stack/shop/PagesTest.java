package dev.weir.stack.shop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.model.json.Json;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PagesTest {
    private static final Order PENDING = Order.of(new Checkout("order_1", "14.00", "", "", ""));

    private static String order(Map<String, ?> decision) {
        return Pages.order(PENDING.decided(Json.MAPPER.valueToTree(decision))).markup();
    }

    @Test
    void textStaysText() {
        String text = "\"><b>$1 {{id}} &";

        String page = order(Map.of(
                "verdict", "review",
                "event", Map.of("deviceId", text),
                "reasons", List.of(Map.of("rule", "r", "description", text))));

        assertThat(page).contains("&quot;>&lt;b>$1 {{id}} &amp;").doesNotContain("<b>");
        assertThat(Pages.order(PENDING.cancelledIfPending(text)).markup()).doesNotContain("<b>");
        assertThat(Pages.problem(text).markup()).doesNotContain("<b>");
    }

    @Test
    void anOrderRefreshesUntilItsFingerprintIsSettled() {
        assertThat(Pages.order(PENDING).markup()).contains("refresh");
        assertThat(order(Map.of("verdict", "allow", "fingerprint", Map.of("status", "awaited"))))
                .contains("refresh");
        assertThat(order(Map.of("verdict", "allow", "fingerprint", Map.of("status", "missing"))))
                .doesNotContain("refresh");
    }
}

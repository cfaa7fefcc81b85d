package dev.weir.systemtests.alert;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.cli.client.Service;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Stack;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the ledger answers about the past. */
class PastEventsIT {
    private final Stack stack = Stack.shared();
    private final Api api = stack.api();
    private final Analyst analyst = new Analyst(api);
    private final String device = Api.fresh("device");

    @Test
    void aLongAttackShowsWhatGotThrough() {
        String shadow = Api.fresh("rule");
        api.policy("""
                features: {n: {fn: count, by: deviceId, within: 1h}}
                rules:
                  - {id: testing, when: features.n > 3, then: block}
                  - {id: %s, when: features.n == 2, then: block, shadow: true}
                """.formatted(shadow));
        IntStream.range(0, 130)
                .parallel()
                .forEach(n -> api.pay("deviceId", device, "cardId", device + n, "amount", 1.5));

        JsonNode entity = analyst.get("/v1/entities?field=deviceId&value=" + device);

        assertThat(entity.path("events").asInt()).isEqualTo(130);
        assertThat(entity.at("/allowed/totals/USD").decimalValue()).isEqualByComparingTo("4.5");
        assertThat(entity.path("complete").asBoolean()).isTrue();
        assertThat(analyst.all("/v1/decisions?limit=60&deviceId=" + device, "/id"))
                .hasSize(130)
                .doesNotHaveDuplicates();
        assertThat(analyst.all("/v1/decisions?verdict=allow&deviceId=" + device, "/features/n"))
                .containsExactlyInAnyOrder("1", "2", "3");
        assertThat(analyst.all("/v1/decisions?shadow=" + shadow, "/features/n")).containsExactly("2");
        assertThat(analyst.get("/v1/entities/graph?depth=2&field=cardId&value=" + device + 7)
                        .path("nodes"))
                .hasSize(131);
        assertThat(analyst.refused("GET", "/v1/decisions?after=bm8", null)).isEqualTo("after");
    }

    @Test
    void importedHistoryIsThereOnceAsFarAsTheSpanReaches() {
        List<Map<String, Object>> batch = Stream.of(2, 100, 200)
                .map(days -> Api.fields(
                        "time",
                        Instant.now().minus(Duration.ofDays(days)),
                        "event",
                        Api.fields("id", device + days, "amount", 5, "currency", "USD", "deviceId", device)))
                .toList();
        for (int copy = 0; copy < 2; copy++) {
            Api.expect(200, api.call(Service.INGEST, "POST", "/v1/history", batch, "admin"));
        }

        assertThat(analyst.all("/v1/decisions?deviceId=" + device, "/id")).containsExactly(device + 2, device + 100);
        assertThat(analyst.all("/v1/decisions?deviceId=" + device, "/status")).containsOnly("imported");
        assertThat(analyst.get("/v1/entities?field=deviceId&value=" + device)
                        .path("events")
                        .asInt())
                .isEqualTo(2);
    }
}

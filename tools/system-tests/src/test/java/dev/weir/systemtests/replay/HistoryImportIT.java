package dev.weir.systemtests.replay;

import static dev.weir.systemtests.fixture.Api.fresh;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.cli.client.Service;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Cli;
import dev.weir.systemtests.fixture.Stack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.ThreadLocalRandom;
import org.junit.jupiter.api.Test;

class HistoryImportIT {
    @Test
    void importedEventsFillTheWindowsOnceAndGetNoDecision() throws IOException {
        Stack stack = Stack.shared();
        Api api = stack.api();
        api.policy("""
                features:
                  day: {fn: count, by: cardId, within: 1d}
                  month: {fn: sum, by: cardId, within: 30d}
                """ + Api.NO_RULES);
        String card = "4" + ThreadLocalRandom.current().nextLong(100_000_000_000_000L, 1_000_000_000_000_000L);
        String id = fresh("past");
        StringBuilder rows = new StringBuilder("ID;Time;Amount;Currency;Card ID\n");
        for (int hours : new int[] {2, 700, 30, 725, 2000}) {
            rows.append(
                    "%s_%d;%s;2,50;USD;%s\n".formatted(id, hours, Instant.now().minus(Duration.ofHours(hours)), card));
        }
        Path file = Files.writeString(Cli.scratch("history").resolve("past.csv"), rows);
        api.pay("cardId", card);

        stack.weir("history", "import", file).expect(0);
        Cli.Result again = stack.weir("history", "import", file).expect(0);

        JsonNode features = api.pay("cardId", card).path("features");
        assertThat(features.path("day").asInt()).isEqualTo(3);
        assertThat(features.path("month").decimalValue()).isEqualByComparingTo("27.50");
        assertThat(again.err()).contains("older than 31d: 1").doesNotContain(card);
        assertThat(api.call(Service.INGEST, "GET", "/v1/transactions/" + id + "_2?wait=0", null, "gateway")
                        .status())
                .isEqualTo(409);
    }
}

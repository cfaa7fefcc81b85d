package dev.weir.cli.export;

import static dev.weir.cli.client.StackClient.encode;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.backtest.progress.ProgressBar;
import dev.weir.cli.CommandFailedException;
import dev.weir.cli.client.StackClient;
import dev.weir.model.json.Times;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads the ledger's events from /v1/export, oldest first. It holds one page in memory.
 *
 * @param merchantId null for all that the key may read
 */
public record ExportPages(StackClient client, @Nullable String merchantId, PrintWriter err) {
    /** A ledger that is filling may be so for hours. Once an export has begun, it waits longer for an outage to pass. */
    private static final Duration PATIENCE_AT_FIRST = Duration.ofSeconds(3);

    public record Found(long events, Instant oldest, Instant newest) {}

    /** The number of events is known only at the end, so the bar goes by their times. */
    public Optional<Found> read(@Nullable Instant from, @Nullable Instant until, Consumer<JsonNode> items) {
        String ofMerchant = merchantId == null ? "" : "&merchantId=" + encode(merchantId);
        String query = ofMerchant
                + (from == null ? "" : "&from=" + Times.format(from))
                + (until == null ? "" : "&until=" + Times.format(until));
        JsonNode page =
                checked(client.withPatience(PATIENCE_AT_FIRST).get("/v1/export" + query.replaceFirst("&", "?")));
        if (page.path("items").isEmpty()) {
            return Optional.empty();
        }
        String end = page.path("until").asText();
        Instant oldest = timeOf(page.path("items").path(0));
        Instant newest = oldest;
        long count = 0;
        long minutes = Duration.between(oldest, Instant.parse(end)).toMinutes() + 1;
        try (ProgressBar bar = new ProgressBar(err, "Minutes of events read", minutes)) {
            while (true) {
                long minutesBefore = Duration.between(oldest, newest).toMinutes();
                for (JsonNode item : page.path("items")) {
                    items.accept(item);
                    newest = timeOf(item);
                    count++;
                }
                bar.advance(Duration.between(oldest, newest).toMinutes() - minutesBefore);
                if (page.path("next").isNull()) {
                    return Optional.of(new Found(count, oldest, newest));
                }
                page = checked(client.get("/v1/export?until=" + encode(end) + "&after="
                        + encode(page.path("next").asText()) + ofMerchant));
            }
        }
    }

    private static JsonNode checked(JsonNode page) {
        if (!page.path("items").isArray() || !page.has("next") || !page.has("until")) {
            throw new CommandFailedException("the answer is no export: is this the address of alert-service?");
        }
        return page;
    }

    private static Instant timeOf(JsonNode item) {
        return Instant.parse(item.path("decision").path("time").asText());
    }
}

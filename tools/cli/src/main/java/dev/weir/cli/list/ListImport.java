package dev.weir.cli.list;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import dev.weir.backtest.progress.ProgressBar;
import dev.weir.cli.client.StackClient;
import dev.weir.files.feed.Feed;
import dev.weir.model.event.CardNumbers;
import dev.weir.model.event.Field;
import dev.weir.model.list.ListEntry;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Sends a feed to a list in small batches. The service paces them by the job's progress, so payments do not wait. */
final class ListImport {
    private static final int BATCH = 500;
    private static final int PAGE = 1000;

    /** Kept are the hand-written entries, which an import leaves as they are. */
    record Added(int written, int unchanged, int kept) {}

    private final StackClient alerts;
    private final String list;
    private final @Nullable String merchantId;
    private final Feed feed;
    private final String reason;
    private final PrintWriter err;

    ListImport(
            StackClient alerts, String list, @Nullable String merchantId, Feed feed, String reason, PrintWriter err) {
        this.alerts = alerts;
        this.list = list;
        this.merchantId = merchantId;
        this.feed = feed;
        this.err = err;
        // Card numbers come back as hashes that only the stack can make, so a mark must tell which are this feed's.
        // It is masked as the stack will mask it, or it would not be known again.
        this.reason = CardNumbers.masked(
                feed.field().equals(Field.CARD_ID) ? reason + " (import " + UUID.randomUUID() + ")" : reason);
    }

    Added add(@Nullable Instant until) {
        List<String> values = List.copyOf(feed.values());
        String path =
                path("entries") + "&importId=" + UUID.randomUUID().toString().substring(0, 8);
        Added total = new Added(0, 0, 0);
        try (ProgressBar bar = new ProgressBar(err, "Importing", values.size())) {
            for (List<String> batch : Lists.partition(values, BATCH)) {
                JsonNode reply = alerts.post(
                        path,
                        batch.stream()
                                .map(value -> new ListEntry(feed.field(), value, null, until, reason, merchantId))
                                .toList());
                total = new Added(
                        total.written() + reply.path("written").asInt(),
                        total.unchanged() + reply.path("unchanged").asInt(),
                        total.kept() + reply.path("kept").asInt());
                bar.advance(batch.size());
            }
        }
        return total;
    }

    /** Removes its owner's imported entries of the feed's field that the feed no longer has, and returns how many. */
    int removeOthers() {
        List<String> others = others();
        int removed = 0;
        try (ProgressBar bar = new ProgressBar(err, "Removing", others.size())) {
            for (List<String> batch : Lists.partition(others, BATCH)) {
                List<ListEntry> keys = batch.stream()
                        .map(value -> new ListEntry(feed.field(), value, null, null, null, merchantId))
                        .toList();
                removed += alerts.post(path("removals"), keys).path("removed").asInt();
                bar.advance(batch.size());
            }
        }
        return removed;
    }

    private List<String> others() {
        List<String> others = new ArrayList<>();
        String owner = merchantId == null ? "&installation=true" : "&merchantId=" + StackClient.encode(merchantId);
        String first = path("entries") + owner + "&field=" + feed.field() + "&limit=" + PAGE;
        try (ProgressBar bar = new ProgressBar(err, "Comparing", 0)) {
            for (String path = first; path != null; ) {
                JsonNode page = alerts.get(path);
                for (JsonNode entry : page.path("items")) {
                    if (!isInFeed(entry)) {
                        others.add(entry.path("value").asText());
                    }
                }
                bar.advance(page.path("items").size());
                String next = page.path("next").textValue();
                path = next == null ? null : first + "&after=" + StackClient.encode(next);
            }
        }
        return others;
    }

    private boolean isInFeed(JsonNode entry) {
        return feed.field().equals(Field.CARD_ID)
                ? entry.path("reason").asText().equals(reason)
                : feed.contains(entry.path("value").asText());
    }

    private String path(String resource) {
        return "/v1/lists/" + list + "/" + resource + "?imported=true";
    }
}

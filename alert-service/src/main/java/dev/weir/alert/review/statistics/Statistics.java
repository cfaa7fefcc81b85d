package dev.weir.alert.review.statistics;

import com.google.common.collect.Lists;
import dev.weir.alert.review.EventLedger;
import dev.weir.ledger.events.Tally;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** Reads the figures of each minute. */
@Singleton
public final class Statistics {
    public static final int MAX_MINUTES = 1_440;

    private final EventLedger ledger;

    /** Oldest first, empty minutes included, and their sum. It is partial while the ledger is still being filled. */
    @Schema(name = "Statistics")
    public record Series(
            List<Figures> minutes, Figures total, @Nullable Boolean partial) {}

    Statistics(EventLedger ledger) {
        this.ledger = ledger;
    }

    /** So many minutes, ending with the one in which the time lies. */
    public Series upTo(Instant time, int minutes, @Nullable String merchantId) {
        return upTo(time, minutes, 1, merchantId);
    }

    /** Likewise with several minutes added up in each item. The last may have fewer. */
    public Series upTo(Instant time, int minutes, int stepMinutes, @Nullable String merchantId) {
        Instant last = time.truncatedTo(ChronoUnit.MINUTES);
        Instant first = last.minus(minutes - 1L, ChronoUnit.MINUTES);
        ledger.requireStatistics(first, merchantId, "until");
        Boolean partial = ledger.partial();
        Map<Long, Tally> stored =
                ledger.read(events -> events.ofMerchant(merchantId).minutes(first.toEpochMilli(), last.toEpochMilli()));
        List<Figures> series = Lists.partition(
                        Stream.iterate(first, minute -> minute.plus(1, ChronoUnit.MINUTES))
                                .limit(minutes)
                                .toList(),
                        stepMinutes)
                .stream()
                .map(step -> Figures.of(
                        step.get(0),
                        step.stream()
                                .map(minute -> stored.getOrDefault(minute.toEpochMilli(), Tally.empty()))
                                .reduce(Tally.empty(), Tally::add)))
                .toList();
        return new Series(
                series, Figures.of(first, stored.values().stream().reduce(Tally.empty(), Tally::add)), partial);
    }
}

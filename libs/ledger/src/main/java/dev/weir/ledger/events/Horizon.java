package dev.weir.ledger.events;

import java.time.Clock;
import java.time.Duration;

/** Where the ledger ends. It moves a whole day at a time, so that totals by the day stay exact. */
public record Horizon(Clock clock, Duration span) {
    static final long DAY_MILLIS = Duration.ofDays(1).toMillis();

    /** A small merchant's statistics take a row for nearly every event, so they are kept only for this long. */
    public static final Duration MERCHANT_STATISTICS = Duration.ofDays(8);

    /** Events from before this time are gone, or about to be. */
    public long millis() {
        return dayOf(clock.millis() - span.toMillis());
    }

    public long merchantStatisticsMillis() {
        return Math.max(millis(), dayOf(clock.millis() - MERCHANT_STATISTICS.toMillis()));
    }

    static long dayOf(long timeMillis) {
        return timeMillis - Math.floorMod(timeMillis, DAY_MILLIS);
    }
}

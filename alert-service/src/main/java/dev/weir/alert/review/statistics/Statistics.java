package dev.weir.alert.review.statistics;

import dev.weir.alert.review.ReviewIndex;
import dev.weir.index.redis.Commands;
import dev.weir.index.redis.RedisKeys;
import dev.weir.index.redis.RedisStore;
import dev.weir.index.redis.Reply;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** Reads the figures of each minute. */
@Singleton
public final class Statistics {
    public static final int MAX_MINUTES = 1_440;

    private final ReviewIndex index;
    private final RedisStore redis;

    /** Oldest first, empty minutes included, and their sum. */
    @Schema(name = "Statistics")
    public record Series(List<Figures> minutes, Figures total) {}

    Statistics(ReviewIndex index, RedisStore redis) {
        this.index = index;
        this.redis = redis;
    }

    /** So many minutes, ending with the one in which the time lies. */
    public Series upTo(Instant time, int minutes) {
        long last = Math.floorDiv(time.toEpochMilli(), StatisticsProjection.MINUTE_MILLIS);
        long first = last - minutes + 1;
        Commands reads = new Commands();
        LongStream.rangeClosed(first, last).forEach(minute -> reads.add("HGETALL", RedisKeys.minute(minute)));
        Tally total = new Tally();
        List<Figures> series = new ArrayList<>();
        for (Reply counters : index.read(() -> redis.callAll(reads))) {
            Tally tally = new Tally();
            counters.pairs().forEach((name, count) -> tally.add(name, count.number()));
            tally.counts().forEach(total::add);
            series.add(tally.figures(startOf(first + series.size())));
        }
        return new Series(series, total.figures(startOf(first)));
    }

    private static Instant startOf(long minute) {
        return Instant.ofEpochMilli(minute * StatisticsProjection.MINUTE_MILLIS);
    }
}

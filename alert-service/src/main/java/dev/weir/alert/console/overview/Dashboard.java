package dev.weir.alert.console.overview;

import dev.weir.alert.console.rules.Shares;
import dev.weir.alert.console.web.Formats;
import dev.weir.alert.review.statistics.Figures;
import dev.weir.alert.review.statistics.Statistics;
import dev.weir.index.progress.JobProgress;
import dev.weir.model.decision.Verdict;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * The overview's figures and charts.
 *
 * @param time when they were read
 * @param stall in words, how far decisions are behind; null while they are current
 */
public record Dashboard(Instant time, @Nullable String stall, List<Tile> tiles, int stepMinutes, List<Chart> charts) {
    public record Tile(String name, String value, String detail) {}

    static Dashboard of(Instant time, Statistics.Series series, Steps steps, OptionalLong lagMillis) {
        return new Dashboard(
                time, stall(lagMillis), tiles(series.total()), steps.stepMinutes(), Chart.all(series.minutes(), steps));
    }

    private static @Nullable String stall(OptionalLong lagMillis) {
        if (JobProgress.isTolerated(lagMillis)) {
            return null;
        }
        if (lagMillis.isEmpty()) {
            return "The job has not reported that it is deciding";
        }
        Duration lag = Duration.ofMillis(lagMillis.getAsLong());
        String behind = lag.toMinutes() < 2
                ? Formats.counted("second", lag.toSeconds())
                : Formats.counted("minute", lag.toMinutes());
        return "Decisions are " + behind + " behind";
    }

    private static List<Tile> tiles(Figures total) {
        return List.of(
                new Tile("Events", number(total.events()), number(count(total, Verdict.ALLOW)) + " allowed"),
                share("Review", total, Verdict.REVIEW),
                share("Block", total, Verdict.BLOCK),
                new Tile("Latency, median", millis(total.latencyP50Ms()), "p99 " + millis(total.latencyP99Ms())),
                new Tile(
                        "Fingerprints matched",
                        Shares.percent(total.overallMatchRate()),
                        number(total.fingerprints().getOrDefault("missing", 0L)) + " missing, "
                                + number(total.withoutDevice()) + " without a device"));
    }

    private static Tile share(String name, Figures total, Verdict verdict) {
        long count = count(total, verdict);
        return new Tile(
                name,
                number(count),
                total.events() == 0 ? Shares.NONE : Shares.percent((double) count / total.events()) + " of events");
    }

    static long count(Figures figures, Verdict verdict) {
        return figures.verdicts().getOrDefault(verdict.jsonName(), 0L);
    }

    private static String number(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    private static String millis(@Nullable Long millis) {
        return millis == null ? Shares.NONE : number(millis) + " ms";
    }
}

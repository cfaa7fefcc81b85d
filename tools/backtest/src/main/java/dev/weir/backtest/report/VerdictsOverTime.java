package dev.weir.backtest.report;

import dev.weir.backtest.score.NumberFormats;
import dev.weir.model.decision.Decision;
import dev.weir.model.decision.Verdict;
import dev.weir.policy.text.Durations;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Stacked bars of verdicts, with blocks at the bottom, where a small number is easiest to see. */
final class VerdictsOverTime {
    private static final int MAX_BARS = 100;
    private static final int MAX_LABELS = 8;
    private static final double WIDTH = 1000;
    private static final long DAY_SECONDS = 86_400;
    private static final List<Long> STEP_SECONDS =
            List.of(1L, 5L, 15L, 60L, 300L, 900L, 3600L, 3 * 3600L, 6 * 3600L, DAY_SECONDS, 7 * DAY_SECONDS);
    private static final List<Verdict> BOTTOM_UP = List.of(Verdict.BLOCK, Verdict.REVIEW, Verdict.ALLOW);

    private final long stepSeconds;
    private final long startSeconds;
    private final int bars;
    private final Map<Verdict, long[]> counts = new EnumMap<>(Verdict.class);

    VerdictsOverTime(long firstMillis, long lastMillis) {
        long span = (lastMillis - firstMillis) / 1000;
        stepSeconds = STEP_SECONDS.stream()
                .filter(step -> span / step < MAX_BARS)
                .findFirst()
                .orElse((span / DAY_SECONDS / MAX_BARS + 1) * DAY_SECONDS);
        startSeconds = firstMillis / 1000 / stepSeconds * stepSeconds;
        bars = bar(lastMillis / 1000) + 1;
    }

    void add(Decision decision) {
        countsOf(decision.verdict())[bar(decision.time().getEpochSecond())]++;
    }

    Markup draw() {
        long[] totals = new long[bars];
        Arrays.setAll(
                totals,
                bar -> BOTTOM_UP.stream()
                        .mapToLong(verdict -> countsOf(verdict)[bar])
                        .sum());
        Plot plot = new Plot(WIDTH, Arrays.stream(totals).max().orElse(0), NumberFormats::count);
        for (int bar = 0; bar < bars; bar++) {
            double low = 0;
            for (Verdict verdict : BOTTOM_UP) {
                long count = countsOf(verdict)[bar];
                String tip = "%s: %s %s".formatted(name(bar), NumberFormats.count(count), verdict);
                plot.bar(verdict.jsonName(), (bar + 0.1) / bars, (bar + 0.9) / bars, low, low + (double) count, tip);
                low += (double) count;
            }
            if (bar % (bars / MAX_LABELS + 1) == 0) {
                plot.label((bar + 0.5) / bars, name(bar));
            }
        }
        return Markup.of(
                "<p class=\"hint\">Each bar is {}. Times are UTC.</p>{}{}",
                Durations.format(Duration.ofSeconds(stepSeconds)),
                Plot.legend("allow", "review", "block"),
                plot.markup("Verdicts over time"));
    }

    private long[] countsOf(Verdict verdict) {
        return counts.computeIfAbsent(verdict, unused -> new long[bars]);
    }

    private int bar(long epochSeconds) {
        return (int) ((epochSeconds - startSeconds) / stepSeconds);
    }

    private String name(int bar) {
        String pattern = stepSeconds >= DAY_SECONDS ? "d MMM uuuu" : stepSeconds >= 60 ? "d MMM HH:mm" : "HH:mm:ss";
        return DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH)
                .format(Instant.ofEpochSecond(startSeconds + bar * stepSeconds).atOffset(ZoneOffset.UTC));
    }
}

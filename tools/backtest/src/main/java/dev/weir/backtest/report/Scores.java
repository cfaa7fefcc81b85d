package dev.weir.backtest.report;

import static dev.weir.backtest.score.NumberFormats.count;
import static dev.weir.backtest.score.NumberFormats.percent;
import static java.util.Objects.requireNonNull;

import dev.weir.backtest.score.LabelCounts;
import dev.weir.backtest.score.NumberFormats;
import dev.weir.model.event.Label;
import dev.weir.model.outcome.Precision;
import dev.weir.policy.Thresholds;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The two charts of scores: how they fall for each label, and what each threshold would catch. */
final class Scores {
    private static final double WIDTH = 490;
    private static final int MAX_GROUPS = 12;

    private final Map<Label, NavigableMap<Integer, Long>> counts = new EnumMap<>(Label.class);
    private final NavigableSet<Integer> scores = new TreeSet<>();

    void add(int score, Label label) {
        counts.computeIfAbsent(label, unused -> new TreeMap<>()).merge(score, 1L, Long::sum);
        scores.add(score);
    }

    /** As shares of each label, because fraud is too rare to see on a scale of counts. */
    Markup drawByLabel() {
        if (scores.size() < 2) {
            return noScores();
        }
        List<int[]> groups = groups();
        Plot plot = new Plot(WIDTH, 100, share -> share + "%");
        double barWidth = 0.8 / counts.size();
        for (int group = 0; group < groups.size(); group++) {
            int low = groups.get(group)[0];
            int high = groups.get(group)[1];
            double left = group + 0.1;
            for (Label label : counts.keySet()) {
                long within = between(label, low, high);
                double share = (double) within / (double) atLeast(label, Integer.MIN_VALUE);
                String tip = "%s, score %s: %s (%s)"
                        .formatted(
                                LabelCounts.word(label),
                                low == high ? "" + low : low + " to " + high,
                                count(within),
                                percent(share));
                plot.bar(
                        LabelCounts.word(label),
                        left / groups.size(),
                        (left + barWidth) / groups.size(),
                        0,
                        share * 100,
                        tip);
                left += barWidth;
            }
            plot.label((group + 0.5) / groups.size(), low + (low == high ? "" : "+"));
        }
        return Markup.of(
                "<p class=\"hint\">The share of each label's events at each score.</p>{}{}",
                Plot.legend(counts.keySet().stream().map(LabelCounts::word).toArray(String[]::new)),
                plot.markup("Score by label"));
    }

    Markup drawByThreshold(Thresholds thresholds) {
        long allFraud = atLeast(Label.FRAUD, Integer.MIN_VALUE);
        if (scores.size() < 2) {
            return noScores();
        }
        if (allFraud == 0) {
            return Markup.of("<p class=\"empty\">No event is labelled as fraud.</p>");
        }
        boolean ranged = counts.containsKey(Label.UNKNOWN);
        List<Plot.Point> lows = new ArrayList<>();
        List<Plot.Point> highs = new ArrayList<>();
        List<Plot.Point> recalls = new ArrayList<>();
        for (int score : scores) {
            long fraud = atLeast(Label.FRAUD, score);
            Precision range = requireNonNull(
                    Precision.of(fraud, atLeast(Label.LEGITIMATE, score), atLeast(Label.UNKNOWN, score)));
            addPoint(lows, ranged ? "lowest precision" : "precision", score, range.low());
            addPoint(highs, "highest precision", score, range.high());
            addPoint(recalls, "recall", score, NumberFormats.share(fraud, allFraud));
        }
        Plot plot = new Plot(WIDTH, 100, share -> share + "%");
        long step = Plot.step((long) scores.last() - scores.first());
        for (long score = -Math.floorDiv(-(long) scores.first(), step) * step; score <= scores.last(); score += step) {
            plot.label(place(score), String.valueOf(score));
        }
        mark(plot, "review", thresholds.review());
        mark(plot, "block", thresholds.block());
        plot.steps("precision", lows);
        if (ranged) {
            plot.steps("precision", highs);
        }
        plot.steps("recall", recalls);
        return Markup.of(
                "<p class=\"hint\">If the score alone flagged every event at or above a threshold.{}</p>{}{}",
                ranged ? " Some events have no label, so precision lies between its two lines." : "",
                Plot.legend("precision", "recall"),
                plot.markup("Precision and recall by threshold"));
    }

    private void addPoint(List<Plot.Point> points, String measure, int score, @Nullable Double share) {
        if (share != null) {
            points.add(new Plot.Point(
                    place(score), share * 100, "%s at %d or more: %s".formatted(measure, score, percent(share))));
        }
    }

    private void mark(Plot plot, String name, @Nullable Integer threshold) {
        if (threshold != null && threshold >= scores.first() && threshold <= scores.last()) {
            plot.marker(place(threshold), name);
        }
    }

    /** Each score alone if there are few, and else even ranges, as pairs of lowest and highest. */
    private List<int[]> groups() {
        if (scores.size() <= MAX_GROUPS) {
            return scores.stream().map(score -> new int[] {score, score}).toList();
        }
        int step = (int) Plot.step(((long) scores.last() - scores.first()) / 2);
        List<int[]> groups = new ArrayList<>();
        for (int low = Math.floorDiv(scores.first(), step) * step; low <= scores.last(); low += step) {
            groups.add(new int[] {low, low + step - 1});
        }
        return groups;
    }

    private double place(long score) {
        return (double) (score - scores.first()) / ((double) scores.last() - scores.first());
    }

    private long atLeast(Label label, int score) {
        return between(label, score, Integer.MAX_VALUE);
    }

    private long between(Label label, int low, int high) {
        return counts
                .getOrDefault(label, Collections.emptyNavigableMap())
                .subMap(low, true, high, true)
                .values()
                .stream()
                .mapToLong(Long::longValue)
                .sum();
    }

    private static Markup noScores() {
        return Markup.of("<p class=\"empty\">Every event has the same score. Give rules a score to see this.</p>");
    }
}

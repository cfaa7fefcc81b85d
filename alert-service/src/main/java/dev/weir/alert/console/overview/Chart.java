package dev.weir.alert.console.overview;

import dev.weir.alert.review.statistics.Figures;
import dev.weir.model.decision.Verdict;
import dev.weir.model.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A chart over time, as charts.js draws it. Bars are stacked. */
public record Chart(
        String title, boolean bars, @Nullable Integer max, int stepSeconds, List<Long> seconds, List<Line> lines) {
    /** The colour names a property of the style sheet. A step without a value is null. */
    public record Line(String label, String colour, List<@Nullable Number> values) {}

    private interface Measure {
        @Nullable
        Number of(Figures step);
    }

    static List<Chart> all(List<Figures> series, Steps steps) {
        int stepSeconds = steps.stepMinutes() * 60;
        List<Long> seconds =
                series.stream().map(step -> step.time().getEpochSecond()).toList();
        List<Line> verdicts = Stream.of(Verdict.BLOCK, Verdict.REVIEW, Verdict.ALLOW)
                .map(verdict -> line(verdict.jsonName(), verdict.jsonName(), series, step -> share(step, verdict)))
                .toList();
        List<Line> latency = List.of(
                line("median", "accent", series, Figures::latencyP50Ms),
                line("p99", "review", series, Figures::latencyP99Ms));
        List<@Nullable Number> volume = new ArrayList<>();
        series.forEach(figures -> volume.add(tenths((double) figures.events() / steps.minutesOf(volume.size()))));
        return List.of(
                new Chart(
                        "Volume, events a minute",
                        true,
                        null,
                        stepSeconds,
                        seconds,
                        List.of(new Line("events", "accent", volume))),
                new Chart("Verdicts, %", true, 100, stepSeconds, seconds, verdicts),
                new Chart("Latency, ms", false, null, stepSeconds, seconds, latency),
                new Chart(
                        "Fingerprint match rate, %",
                        false, 100, stepSeconds, seconds, List.of(line("matched", "accent", series, Chart::matched))));
    }

    public String json() {
        return Json.text(this);
    }

    private static Line line(String label, String colour, List<Figures> series, Measure measure) {
        List<@Nullable Number> values = new ArrayList<>();
        series.forEach(step -> values.add(measure.of(step)));
        return new Line(label, colour, values);
    }

    private static @Nullable Number share(Figures step, Verdict verdict) {
        return step.events() == 0 ? null : percent((double) Dashboard.count(step, verdict) / step.events());
    }

    private static @Nullable Number matched(Figures step) {
        Double rate = step.overallMatchRate();
        return rate == null ? null : percent(rate);
    }

    private static Double percent(double share) {
        return tenths(share * 100);
    }

    /** What is more than nothing is not rounded to nothing. */
    private static Double tenths(double value) {
        return value > 0 && value < 0.1 ? value : Math.round(value * 10) / 10.0;
    }
}

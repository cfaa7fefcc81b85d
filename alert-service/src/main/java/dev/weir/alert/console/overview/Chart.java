package dev.weir.alert.console.overview;

import dev.weir.alert.review.statistics.Figures;
import dev.weir.model.decision.Verdict;
import dev.weir.model.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A chart by minute, as charts.js draws it. Bars are stacked. */
public record Chart(String title, boolean bars, @Nullable Integer max, List<Long> seconds, List<Line> lines) {
    /** The colour names a property of the style sheet. A minute without a value is null. */
    public record Line(String label, String colour, List<@Nullable Number> values) {}

    private interface Measure {
        @Nullable
        Number of(Figures minute);
    }

    static List<Chart> all(List<Figures> minutes) {
        List<Long> seconds =
                minutes.stream().map(minute -> minute.time().getEpochSecond()).toList();
        List<Line> verdicts = Stream.of(Verdict.BLOCK, Verdict.REVIEW, Verdict.ALLOW)
                .map(verdict -> line(verdict.jsonName(), verdict.jsonName(), minutes, minute -> share(minute, verdict)))
                .toList();
        List<Line> latency = List.of(
                line("median", "accent", minutes, Figures::latencyP50Ms),
                line("p99", "review", minutes, Figures::latencyP99Ms));
        return List.of(
                new Chart(
                        "Volume, events a minute",
                        true,
                        null,
                        seconds,
                        List.of(line("events", "accent", minutes, Figures::events))),
                new Chart("Verdicts, %", true, 100, seconds, verdicts),
                new Chart("Latency, ms", false, null, seconds, latency),
                new Chart(
                        "Fingerprint match rate, %",
                        false, 100, seconds, List.of(line("matched", "accent", minutes, Chart::matched))));
    }

    public String json() {
        return Json.text(this);
    }

    private static Line line(String label, String colour, List<Figures> minutes, Measure measure) {
        List<@Nullable Number> values = new ArrayList<>();
        minutes.forEach(minute -> values.add(measure.of(minute)));
        return new Line(label, colour, values);
    }

    private static @Nullable Number share(Figures minute, Verdict verdict) {
        return minute.events() == 0 ? null : percent((double) Dashboard.count(minute, verdict) / minute.events());
    }

    private static @Nullable Number matched(Figures minute) {
        Double rate = minute.matchRate();
        return rate == null ? null : percent(rate);
    }

    private static Double percent(double share) {
        return Math.round(share * 1000) / 10.0;
    }
}

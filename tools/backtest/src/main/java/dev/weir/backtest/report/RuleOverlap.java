package dev.weir.backtest.report;

import static dev.weir.backtest.score.NumberFormats.count;
import static dev.weir.backtest.score.NumberFormats.percent;

import dev.weir.model.decision.Decision;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A heat map of the rules that fire together. It shows which ones add nothing. */
final class RuleOverlap {
    private record Pair(String row, String column) {}

    private static final int MAX_RULES_SHOWN = 15;
    private static final double DEEPEST_TINT = 0.6;

    private final Map<Pair, Long> together = new HashMap<>();
    private final Map<String, Long> alone = new HashMap<>();

    void add(Decision decision) {
        List<String> fired = Stream.concat(decision.reasons().stream(), decision.shadow().stream())
                .filter(reason -> reason.error() == null)
                .map(Decision.Reason::ruleName)
                .toList();
        for (String row : fired) {
            fired.forEach(column -> together.merge(new Pair(row, column), 1L, Long::sum));
        }
        if (fired.size() == 1) {
            alone.merge(fired.get(0), 1L, Long::sum);
        }
    }

    Markup draw() {
        List<String> fired = together.keySet().stream()
                .map(Pair::row)
                .distinct()
                .sorted(Comparator.<String>comparingLong(rule -> -both(rule, rule))
                        .thenComparing(rule -> rule))
                .toList();
        if (fired.isEmpty()) {
            return Markup.of("<p class=\"empty\">No rule fired.</p>");
        }
        List<String> shown = fired.subList(0, Math.min(fired.size(), MAX_RULES_SHOWN));
        Markup table = Markup.of(
                        "<p class=\"hint\">The share of each row's hits on which the numbered rule fired too.{}</p>",
                        fired.size() > shown.size() ? " These are the " + shown.size() + " rules that hit most." : "")
                .add("<div class=\"scroll\"><table class=\"heat\"><tr><th class=\"text\">Rule</th><th>Hits</th>")
                .add("<th>Alone</th>");
        for (int i = 0; i < shown.size(); i++) {
            table.add("<th title=\"{}\">{}</th>", shown.get(i), i + 1);
        }
        table.add("</tr>");
        for (int i = 0; i < shown.size(); i++) {
            String row = shown.get(i);
            table.add(
                    "<tr><td class=\"text\">{}. {}</td><td>{}</td><td>{}</td>",
                    i + 1,
                    row,
                    count(both(row, row)),
                    count(alone.getOrDefault(row, 0L)));
            shown.forEach(column -> addCell(table, row, column));
            table.add("</tr>");
        }
        return table.add("</table></div>");
    }

    private void addCell(Markup table, String row, String column) {
        if (row.equals(column)) {
            table.add("<td class=\"self\"></td>");
            return;
        }
        double share = (double) both(row, column) / (double) both(row, row);
        table.add(
                "<td style=\"background:rgba(59,130,246,{})\" title=\"{} and {}: {}\">{}</td>",
                share * DEEPEST_TINT,
                row,
                column,
                count(both(row, column), "event"),
                percent(share));
    }

    private long both(String row, String column) {
        return together.getOrDefault(new Pair(row, column), 0L);
    }
}

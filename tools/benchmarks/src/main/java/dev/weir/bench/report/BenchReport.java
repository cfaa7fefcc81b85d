package dev.weir.bench.report;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Collects the findings, and tells the figures behind them as they come. */
public final class BenchReport {
    private final PrintWriter progress;
    private final List<Finding> findings = new ArrayList<>();

    public BenchReport(PrintWriter progress) {
        this.progress = progress;
    }

    public void add(Finding finding) {
        findings.add(finding);
    }

    @SuppressWarnings("AnnotateFormatMethod") // It would tie this module to Error Prone's annotations.
    public void note(String format, Object... arguments) {
        progress.println(String.format(Locale.ROOT, format, arguments));
    }

    public List<Finding> findings() {
        return List.copyOf(findings);
    }

    public String table() {
        int width = findings.stream().mapToInt(f -> f.measure().length()).max().orElse(1);
        String row = "%-" + width + "s  %8s  %-9s  %s";
        List<String> lines = new ArrayList<>(List.of(row.formatted("Measure", "Value", "Target", "Met")));
        findings.forEach(f ->
                lines.add(row.formatted(f.measure(), f.value().toPlainString(), f.target(), f.met() ? "yes" : "NO")));
        return String.join(System.lineSeparator(), lines);
    }
}

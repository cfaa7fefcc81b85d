package dev.weir.bench.report;

import dev.weir.bench.process.Effort;
import dev.weir.cli.BadInputException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Collects the findings, and tells the figures behind them as they come. */
public final class BenchReport {
    private static final List<String> HEADINGS = List.of("Measure", "Median", "Range", "Runs", "Target", "Met");

    private final PrintWriter progress;
    private final boolean quick;
    private final Map<String, List<Finding>> byMeasure = new LinkedHashMap<>();

    public BenchReport(PrintWriter progress, boolean quick) {
        this.progress = progress;
        this.quick = quick;
    }

    /** Runs a suite, and returns whether it ended well. A failure is one more finding, so the other suites can go on. */
    public boolean suite(String name, Effort.Run<Exception> suite) {
        long began = System.nanoTime();
        note("%s", name);
        try {
            suite.run();
            note("  took %.0f s", (System.nanoTime() - began) / 1e9);
            return true;
        } catch (WrongAnswerException | BadInputException wrong) {
            note("weir: the suite %s failed: %s", name, String.valueOf(wrong.getMessage()));
        } catch (Exception | Error failure) {
            note("weir: the suite %s failed:", name);
            failure.printStackTrace(progress);
        }
        add(Finding.none("Failures of the suite " + name + ", whose other figures may be missing or wrong", 1));
        return false;
    }

    /** Each run adds its own finding, under the same measure. */
    public synchronized void add(Finding finding) {
        note("  = %s: %s", finding.measure(), Result.shown(finding.value()).toPlainString());
        byMeasure.computeIfAbsent(finding.measure(), first -> new ArrayList<>()).add(finding);
    }

    @SuppressWarnings("AnnotateFormatMethod") // It would tie this module to Error Prone's annotations.
    public void note(String format, Object... arguments) {
        progress.println(String.format(Locale.ROOT, format, arguments));
    }

    public synchronized List<Result> results() {
        return byMeasure.values().stream().map(runs -> Result.of(runs, quick)).toList();
    }

    public String table() {
        List<List<String>> rows = new ArrayList<>(List.of(HEADINGS));
        results().forEach(result -> rows.add(cells(result)));
        String format = IntStream.range(0, HEADINGS.size())
                .map(column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElseThrow())
                .mapToObj(width -> "%-" + width + "s")
                .collect(Collectors.joining("  "));
        List<String> lines = new ArrayList<>();
        rows.forEach(row -> lines.add(String.format(format, row.toArray()).stripTrailing()));
        if (quick) {
            lines.add("These runs were quick: small, short and hardly warm. Do not quote them.");
        }
        return String.join(System.lineSeparator(), lines);
    }

    private static List<String> cells(Result result) {
        return List.of(
                result.measure(),
                result.value().toPlainString(),
                result.range().min().toPlainString() + " to "
                        + result.range().max().toPlainString(),
                result.runs() + (result.quick() ? ", quick" : ""),
                result.target() == null ? "" : result.target(),
                result.met() == null ? "" : result.met() ? "yes" : "NO");
    }
}

package dev.weir.bench.backtest;

import static dev.weir.bench.report.WrongAnswerException.check;
import static dev.weir.bench.report.WrongAnswerException.checkEqual;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.model.json.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.LongSummaryStatistics;

/** Holds what a backtest of a file says against what is {@link Expected}. */
final class Answers {
    private final HandbookFile file;
    private final LongSummaryStatistics allCents = new LongSummaryStatistics();
    private final LongSummaryStatistics risingCents = new LongSummaryStatistics();

    Answers(HandbookFile file) {
        this.file = file;
        Expected.forEachIn(file, expected -> {
            allCents.accept(expected.payment().cents());
            if (expected.isRising()) {
                risingCents.accept(expected.payment().cents());
            }
        });
    }

    long rows() {
        return allCents.getCount();
    }

    /** The number of each verdict, and each rule's hits with the sum of their amounts. */
    void checkSummary(JsonNode summary) {
        check("blocked", summary.at("/verdicts/block").asLong(), risingCents.getCount());
        check("reviewed", summary.at("/verdicts/review").asLong(), rows() - risingCents.getCount());
        checkRule("counted", summary, allCents);
        checkRule("rising", summary, risingCents);
    }

    /** Every feature and the verdict of every payment, in what --out has written under the audited policy. */
    void checkDecisions(Path out) throws IOException {
        try (BufferedReader reader = Files.newBufferedReader(out)) {
            Iterator<String> lines = reader.lines().iterator();
            Expected.forEachIn(file, expected -> {
                String id = expected.payment().id();
                JsonNode decision = Json.read((lines.hasNext() ? lines.next() : "{}").getBytes(UTF_8), JsonNode.class);
                checkEqual("the next decision's id", decision.path("id").textValue(), id);
                checkEqual("the verdict on " + id, decision.path("verdict").textValue(), expected.verdict());
                expected.features()
                        .forEach((name, value) -> checkNumber(
                                name + " of " + id, decision.path("features").path(name), value));
            });
            checkEqual("the decision after the last payment's", lines.hasNext() ? lines.next() : null, null);
        }
    }

    private static void checkRule(String id, JsonNode summary, LongSummaryStatistics cents) {
        JsonNode rule = summary.path("rules").path(id);
        check("hits of " + id, rule.path("hits").asLong(), cents.getCount());
        checkNumber("money of " + id, rule.at("/money/EUR/unlabelled"), BigDecimal.valueOf(cents.getSum(), 2));
    }

    private static void checkNumber(String what, JsonNode actual, BigDecimal expected) {
        checkEqual(
                what,
                actual.isNumber() ? actual.decimalValue().stripTrailingZeros() : null,
                expected.stripTrailingZeros());
    }
}

package dev.weir.backtest.policy;

import dev.weir.backtest.rows.DurationConverter;
import dev.weir.model.input.MalformedInputException;
import dev.weir.model.log.JoinSettings;
import dev.weir.model.log.Spans;
import dev.weir.policy.text.Durations;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Tells a command that runs without a stack how much history the deployment keeps. */
public final class HistoryOption {
    @Option(
            names = "--history",
            paramLabel = "DURATION",
            description = "The history that the deployment keeps, which no window may exceed. Default: 31d.")
    private @Nullable String given;

    @Option(
            names = "--ledger-span",
            paramLabel = "DURATION",
            converter = DurationConverter.class,
            defaultValue = "${env:WEIR_LEDGER_SPAN}",
            description = "How long it keeps payments and labels. Default: WEIR_LEDGER_SPAN, or 180d.")
    private @Nullable Duration ledgerSpan;

    public Spans spans() {
        return new Spans(history(), Objects.requireNonNullElse(ledgerSpan, Spans.USUAL_LABELS));
    }

    public Duration history() {
        if (given == null) {
            return Duration.ofMillis(JoinSettings.INITIAL.historyMillis());
        }
        return DurationConverter.parse(given)
                .filter(d -> d.compareTo(JoinSettings.MAX_BOUND) > 0 && d.compareTo(JoinSettings.MAX_HISTORY) <= 0)
                .orElseThrow(() ->
                        new MalformedInputException("--history must be a duration such as 90d, above %s and at most %s"
                                .formatted(
                                        Durations.format(JoinSettings.MAX_BOUND),
                                        Durations.format(JoinSettings.MAX_HISTORY))));
    }
}

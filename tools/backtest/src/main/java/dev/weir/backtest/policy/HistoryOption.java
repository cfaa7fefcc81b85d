package dev.weir.backtest.policy;

import dev.weir.model.input.MalformedInputException;
import dev.weir.model.log.JoinSettings;
import dev.weir.policy.text.Durations;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Tells a command that runs without a stack how much history the deployment keeps. */
public final class HistoryOption {
    @Option(
            names = "--history",
            paramLabel = "DURATION",
            description = "The history that the deployment keeps, which no window may exceed. Default: 31d.")
    private @Nullable String given;

    public Duration history() {
        if (given == null) {
            return Duration.ofMillis(JoinSettings.INITIAL.historyMillis());
        }
        return Durations.parse(given)
                .filter(d -> d.compareTo(JoinSettings.MAX_BOUND) > 0 && d.compareTo(JoinSettings.MAX_HISTORY) <= 0)
                .orElseThrow(() ->
                        new MalformedInputException("--history must be a duration such as 90d, above %s and at most %s"
                                .formatted(
                                        Durations.format(JoinSettings.MAX_BOUND),
                                        Durations.format(JoinSettings.MAX_HISTORY))));
    }
}

package dev.weir.backtest.run;

import dev.weir.backtest.policy.HistoryOption;
import dev.weir.backtest.policy.UserIdsOption;
import dev.weir.backtest.rows.DurationConverter;
import dev.weir.model.input.MalformedInputException;
import dev.weir.model.log.JoinSettings;
import dev.weir.policy.text.Durations;
import java.time.Duration;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The deployment settings that shape decisions, for a backtest of a stack that does not use the defaults. */
public final class JoinOptions {
    @Mixin
    private final HistoryOption history = new HistoryOption();

    @Mixin
    private final UserIdsOption userIds = new UserIdsOption();

    @Option(
            names = "--join-before",
            paramLabel = "DURATION",
            description = "How long before an event its fingerprint may come. Default: 5s.")
    private String before = format(JoinSettings.INITIAL.beforeMillis());

    @Option(names = "--join-after", paramLabel = "DURATION", description = "How long after it. Default: 5s.")
    private String after = format(JoinSettings.INITIAL.afterMillis());

    @Option(
            names = "--placeholders",
            paramLabel = "VALUE",
            split = ",",
            description = "More values that count as no id, as in WEIR_PLACEHOLDERS.")
    private List<String> placeholders = List.of();

    public JoinSettings settings() {
        try {
            return new JoinSettings(
                            millis("--join-before", before),
                            millis("--join-after", after),
                            history.history().toMillis(),
                            history.spans().labels().toMillis(),
                            placeholders)
                    .with(userIds.kind());
        } catch (IllegalArgumentException e) {
            throw new MalformedInputException(String.valueOf(e.getMessage()));
        }
    }

    private static long millis(String option, String text) {
        return DurationConverter.parse(text)
                .orElseThrow(() -> new MalformedInputException(option + " must be " + Durations.FORMAT))
                .toMillis();
    }

    private static String format(long millis) {
        return Durations.format(Duration.ofMillis(millis));
    }
}

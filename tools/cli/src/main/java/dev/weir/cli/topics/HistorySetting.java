package dev.weir.cli.topics;

import dev.weir.backtest.rows.DurationConverter;
import dev.weir.cli.BadInputException;
import dev.weir.model.log.JoinSettings;
import dev.weir.model.log.Spans;
import java.util.List;
import java.util.Map;

/** WEIR_HISTORY and WEIR_LEDGER_SPAN, read as the alert service reads them, because the topics' retention follows them. */
public final class HistorySetting {
    private static final String HISTORY = "WEIR_HISTORY";

    private HistorySetting() {}

    public static Spans of(Map<String, String> environment) {
        long history = millis(environment, HISTORY, JoinSettings.INITIAL.historyMillis());
        long labels = millis(environment, "WEIR_LEDGER_SPAN", Spans.USUAL_LABELS.toMillis());
        try {
            return new JoinSettings(0, 0, history, labels, List.of()).spans();
        } catch (IllegalArgumentException e) {
            throw new BadInputException(HISTORY + ": " + e.getMessage());
        }
    }

    private static long millis(Map<String, String> environment, String variable, long otherwise) {
        String text = environment.getOrDefault(variable, "");
        return text.isBlank()
                ? otherwise
                : DurationConverter.parse(text)
                        .orElseThrow(() -> new BadInputException(variable + " must be a duration such as 31d or 48h"))
                        .toMillis();
    }
}

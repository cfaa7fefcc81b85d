package dev.weir.cli.topics;

import dev.weir.cli.BadInputException;
import dev.weir.model.log.JoinSettings;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.Map;

/** WEIR_HISTORY, read as the alert service reads it, because the topics' retention follows it. */
public final class HistorySetting {
    private static final String VARIABLE = "WEIR_HISTORY";

    private HistorySetting() {}

    public static Duration of(Map<String, String> environment) {
        String text = environment.getOrDefault(VARIABLE, "").strip();
        if (text.isEmpty()) {
            return Duration.ofMillis(JoinSettings.INITIAL.historyMillis());
        }
        try {
            Duration history =
                    Duration.parse(text.startsWith("P") ? text : text.endsWith("d") ? "P" + text : "PT" + text);
            return Duration.ofMillis(new JoinSettings(0, 0, history.toMillis()).historyMillis());
        } catch (DateTimeParseException | ArithmeticException e) {
            throw new BadInputException(VARIABLE + " must be a duration such as 31d or 48h");
        } catch (IllegalArgumentException e) {
            throw new BadInputException(VARIABLE + ": " + e.getMessage());
        }
    }
}

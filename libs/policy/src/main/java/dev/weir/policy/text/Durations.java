package dev.weir.policy.text;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lengths of time as people write them: 500ms, 5m, 1h30m, 30d. */
public final class Durations {
    public static final String FORMAT = "a whole number and a unit (ms, s, m, h or d), such as 5m or 1h30m";

    private static final Pattern PART = Pattern.compile("([0-9]{1,9}) ?(ms|s|m|h|d) ?");
    private static final Pattern WHOLE = Pattern.compile("(?:" + PART.pattern() + "){1,5}");
    private static final Map<String, Long> UNIT_MILLIS =
            ImmutableMap.of("d", 86_400_000L, "h", 3_600_000L, "m", 60_000L, "s", 1_000L, "ms", 1L);

    private Durations() {}

    public static Optional<Duration> parse(String text) {
        if (!WHOLE.matcher(text).matches()) {
            return Optional.empty();
        }
        long millis = 0;
        for (Matcher part = PART.matcher(text); part.find(); ) {
            millis += Long.parseLong(part.group(1)) * requireNonNull(UNIT_MILLIS.get(part.group(2)));
        }
        return Optional.of(Duration.ofMillis(millis));
    }

    public static String format(Duration duration) {
        StringBuilder text = new StringBuilder();
        long millis = duration.toMillis();
        for (Map.Entry<String, Long> unit : UNIT_MILLIS.entrySet()) {
            if (millis >= unit.getValue()) {
                text.append(millis / unit.getValue()).append(unit.getKey());
                millis %= unit.getValue();
            }
        }
        return text.isEmpty() ? "0s" : text.toString();
    }
}

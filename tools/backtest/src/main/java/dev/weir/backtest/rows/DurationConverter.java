package dev.weir.backtest.rows;

import dev.weir.policy.text.Durations;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a duration in an option or an environment variable. An empty value counts as not given. */
public final class DurationConverter implements ITypeConverter<@Nullable Duration> {
    @Override
    public @Nullable Duration convert(String text) {
        return text.isBlank()
                ? null
                : parse(text).orElseThrow(() -> new TypeConversionException("must be " + Durations.FORMAT));
    }

    /** As a policy writes it, such as 180d, or as the services also take it, such as 180D or P180D. */
    public static Optional<Duration> parse(String text) {
        String value = text.strip();
        return Durations.parse(value)
                .or(() -> iso(value))
                .or(() -> iso("P" + value))
                .or(() -> iso("PT" + value));
    }

    private static Optional<Duration> iso(String text) {
        try {
            return Optional.of(Duration.ofMillis(Duration.parse(text).toMillis()))
                    .filter(duration -> !duration.isNegative());
        } catch (DateTimeParseException | ArithmeticException e) {
            return Optional.empty();
        }
    }
}

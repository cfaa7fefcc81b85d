package dev.weir.alert.console.rules;

import dev.weir.alert.console.web.Links;
import dev.weir.model.decision.RuleName;
import dev.weir.model.input.InvalidInputException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The time over which rules are judged.
 *
 * @param until is not included; null for the present
 */
public record Period(Instant from, @Nullable Instant until) {
    /** A year has four digits, as every time in Weir has. */
    private static final DateTimeFormatter DAY = new DateTimeFormatterBuilder()
            .appendValue(ChronoField.YEAR, 4)
            .appendPattern("-MM-dd")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    /** Whole minutes, the present one included, as the statistics count them. */
    public static Period last(Duration length, Instant now) {
        return new Period(
                now.truncatedTo(ChronoUnit.MINUTES).plus(1, ChronoUnit.MINUTES).minus(length), null);
    }

    /** Both days are included, in UTC. */
    static Period ofDays(String first, @Nullable String last) {
        Instant from = startOf("from", first);
        Instant until = last == null ? null : startOf("until", last).plus(1, ChronoUnit.DAYS);
        if (until != null && !until.isAfter(from)) {
            throw new InvalidInputException("until", "must not be before the first day");
        }
        return new Period(from, until);
    }

    public LocalDate firstDay() {
        return LocalDate.ofInstant(from, ZoneOffset.UTC);
    }

    public @Nullable LocalDate lastDay() {
        return until == null ? null : LocalDate.ofInstant(until.minusMillis(1), ZoneOffset.UTC);
    }

    /** The address of the period's decisions in which a rule had a part, live or in shadow. */
    public String decisions(RuleName rule, boolean shadow) {
        String href = Links.with(Links.DECISIONS, shadow ? "shadow" : "rule", rule.toString());
        return Links.with(Links.with(href, "from", from.toString()), "until", until == null ? null : until.toString());
    }

    private static Instant startOf(String name, String day) {
        try {
            return LocalDate.parse(day, DAY).atStartOfDay(ZoneOffset.UTC).toInstant();
        } catch (DateTimeParseException e) {
            throw new InvalidInputException(name, "must be a day such as 2027-01-31");
        }
    }
}

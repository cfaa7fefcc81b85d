package dev.weir.cli.rows;

import dev.weir.model.input.InvalidInputException;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the times of one file. */
final class TimeCells {
    private static final Pattern NUMBER = Pattern.compile("(\\d{1,20})(?:[.,]\\d{1,20})?");
    private static final Instant YEAR_10000 = Instant.parse("+10000-01-01T00:00:00Z");

    private final RowOptions options;
    private final Survey survey;
    private final Notes notes;
    private final Map<String, Ambiguity<DateOrder, LocalDate>> columns = new HashMap<>();

    TimeCells(RowOptions options, Survey survey, Notes notes) {
        this.options = options;
        this.survey = survey;
        this.notes = notes;
    }

    Instant read(String field, String text, long line) {
        Instant time;
        try {
            TimeText spelled =
                    options.epochUnit != null && NUMBER.matcher(text).matches() ? null : TimeText.parse(text);
            time = spelled == null ? epoch(field, text) : spelled(field, text, spelled, line);
        } catch (DateTimeException | ArithmeticException e) {
            throw new InvalidInputException(field, "is no real time");
        }
        if (time.isBefore(Instant.EPOCH) || !time.isBefore(YEAR_10000)) {
            throw new InvalidInputException(field, "must lie in the years 1970 to 9999");
        }
        return time;
    }

    private Instant spelled(String field, String text, TimeText spelled, long line) {
        if (spelled.dates().isEmpty()) {
            throw new InvalidInputException(field, "is no real date");
        }
        LocalDate date = spelled.certain()
                ? spelled.dates().values().iterator().next()
                : columns.computeIfAbsent(field, this::ambiguity).settle(spelled.dates(), text, line);
        LocalDateTime local = date.atTime(spelled.clock());
        ZoneId zone = spelled.zone() == null ? options.zone : spelled.zone();
        List<ZoneOffset> offsets = zone instanceof ZoneOffset fixed
                ? List.of(fixed)
                : zone.getRules().getValidOffsets(local);
        if (offsets.isEmpty()) {
            throw new InvalidInputException(field, "was skipped when the clocks went forward in " + zone);
        }
        if (offsets.size() > 1) {
            notes.warnOnce("Some times came twice when the clocks went back in %s. Each is read as the earlier one."
                    .formatted(zone));
        }
        return local.toInstant(offsets.get(0));
    }

    private Instant epoch(String field, String text) {
        Matcher number = NUMBER.matcher(text);
        if (!number.matches()) {
            throw new InvalidInputException(
                    field,
                    "must be a time such as 2027-01-04 09:30:00, with any zone as an offset such as +01:00,"
                            + " or an epoch with all its digits");
        }
        EpochUnit unit = options.epochUnit == null ? EpochUnit.ofDigits(number.end(1)) : options.epochUnit;
        if (unit == null) {
            throw new InvalidInputException(field, "is a number of no clear unit; give --epoch s, ms, us, ns or excel");
        }
        return unit.time(new BigDecimal(text.replace(',', '.')), options.zone);
    }

    private Ambiguity<DateOrder, LocalDate> ambiguity(String field) {
        return new Ambiguity<>(
                field, "--date-order", "day or month first?", options.dateOrder, survey, TimeCells::uncertainDates);
    }

    private static Map<DateOrder, LocalDate> uncertainDates(String text) {
        try {
            TimeText spelled = TimeText.parse(text);
            return spelled == null || spelled.certain() ? Map.of() : spelled.dates();
        } catch (DateTimeException e) {
            return Map.of();
        }
    }
}

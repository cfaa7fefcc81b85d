package dev.weir.backtest.rows;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** The unit of a time that is a plain number. */
enum EpochUnit {
    D,
    H,
    S,
    MS,
    US,
    NS,
    /** Days on the local clock, as spreadsheets count them. */
    EXCEL;

    private static final LocalDateTime EXCEL_DAY_0 = LocalDateTime.of(1899, 12, 30, 0, 0);

    /** The one unit that puts a number with so many whole digits between 1973 and 2286. */
    static @Nullable EpochUnit ofDigits(int digits) {
        return switch (digits) {
            case 9, 10 -> S;
            case 12, 13 -> MS;
            case 15, 16 -> US;
            case 18, 19 -> NS;
            default -> null;
        };
    }

    /** How exact a whole number of this unit is. Anything below an hour counts as exact. */
    ChronoUnit step() {
        return switch (this) {
            case D, EXCEL -> ChronoUnit.DAYS;
            case H -> ChronoUnit.HOURS;
            case S, MS, US, NS -> ChronoUnit.MILLIS;
        };
    }

    /** Throws {@link ArithmeticException} for a number that is far too large. */
    Instant time(BigDecimal number, ZoneId zone) {
        long millis = (switch (this) {
                    case D, H, EXCEL ->
                        number.multiply(BigDecimal.valueOf(step().getDuration().toMillis()))
                                .setScale(0, RoundingMode.HALF_UP);
                    case S -> number.movePointRight(3);
                    case MS -> number;
                    case US -> number.movePointLeft(3);
                    case NS -> number.movePointLeft(6);
                })
                .setScale(0, RoundingMode.FLOOR)
                .longValueExact();
        return this == EXCEL
                ? EXCEL_DAY_0.plus(millis, ChronoUnit.MILLIS).atZone(zone).toInstant()
                : Instant.ofEpochMilli(millis);
    }
}

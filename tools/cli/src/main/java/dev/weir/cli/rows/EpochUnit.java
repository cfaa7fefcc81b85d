package dev.weir.cli.rows;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** The unit of a time that is a plain number. */
enum EpochUnit {
    S,
    MS,
    US,
    NS,
    /** Days on the local clock, as spreadsheets count them. */
    EXCEL;

    private static final LocalDateTime EXCEL_DAY_0 = LocalDateTime.of(1899, 12, 30, 0, 0);
    private static final BigDecimal MILLIS_A_DAY = BigDecimal.valueOf(86_400_000);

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

    /** Throws {@link ArithmeticException} for a number that is far too large. */
    Instant time(BigDecimal number, ZoneId zone) {
        return switch (this) {
            case S -> millis(number.movePointRight(3));
            case MS -> millis(number);
            case US -> millis(number.movePointLeft(3));
            case NS -> millis(number.movePointLeft(6));
            case EXCEL -> {
                BigDecimal millis = number.multiply(MILLIS_A_DAY).setScale(0, RoundingMode.HALF_UP);
                yield EXCEL_DAY_0
                        .plus(millis.longValueExact(), ChronoUnit.MILLIS)
                        .atZone(zone)
                        .toInstant();
            }
        };
    }

    private static Instant millis(BigDecimal millis) {
        return Instant.ofEpochMilli(millis.setScale(0, RoundingMode.FLOOR).longValueExact());
    }
}

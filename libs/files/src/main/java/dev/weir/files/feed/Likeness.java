package dev.weir.files.feed;

import dev.weir.model.event.Field;
import dev.weir.model.input.InvalidInputException;
import java.util.List;
import java.util.regex.Pattern;

/** How much some text looks like a value of a field, from least to most. Any text may be an id, so ids go by shape. */
enum Likeness {
    /** A wrong value; for an id, a date or an amount. */
    NONE,
    /** As likely a count, a row number or a category. */
    SLIGHT,
    /** As likely a name or a remark. */
    FAIR,
    STRONG,
    CARD_NUMBER;

    private static final Pattern DATE_OR_AMOUNT = Pattern.compile("-?\\d{1,4}([-/.:,]\\d{1,4})++(\\D.*)?");
    private static final Pattern SMALL_NUMBER = Pattern.compile("-?\\d{1,4}");
    private static final Pattern TOKEN = Pattern.compile("(?=.*[\\d_])[^\\h@]+");
    private static final int FULL_BIN_DIGITS = 6;
    private static final int ROWS_TO_SEE_REPEATS = 4;

    static Likeness ofColumn(Field field, List<String> cells) {
        Likeness median =
                cells.stream().map(cell -> of(field, cell)).sorted().toList().get(cells.size() / 2);
        boolean repeats = cells.size() >= ROWS_TO_SEE_REPEATS
                && 2 * cells.stream().distinct().count() <= cells.size();
        return repeats && median != NONE ? SLIGHT : median;
    }

    static Likeness of(Field field, String cell) {
        String normal;
        try {
            normal = FeedLine.normal(field, cell);
        } catch (InvalidInputException e) {
            return NONE;
        }
        if (!FeedLine.isIdentifier(field)) {
            return field == Field.BIN && cell.length() < FULL_BIN_DIGITS ? SLIGHT : STRONG;
        }
        if (field == Field.CARD_ID && !normal.equals(cell)) {
            return CARD_NUMBER;
        }
        if (DATE_OR_AMOUNT.matcher(cell).matches()) {
            return NONE;
        }
        if (SMALL_NUMBER.matcher(cell).matches()) {
            return SLIGHT;
        }
        return TOKEN.matcher(cell).matches() ? STRONG : FAIR;
    }
}

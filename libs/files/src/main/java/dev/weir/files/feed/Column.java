package dev.weir.files.feed;

import dev.weir.model.event.Field;
import dev.weir.model.input.InvalidInputException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The column of a table that holds a feed's values.
 *
 * @param place from 0
 * @param headingLine from 1, or 0 if the table has no headings
 */
record Column(Cells cells, int place, int headingLine, List<String> headings) {
    /** An empty first cell, or an order number, starts a row just as a comment would. */
    private static final Pattern ROW_LIKE_A_COMMENT = Pattern.compile("(?s);[^\\h].*|\"?#\\d.*");

    boolean isUnfinished(String row) {
        return !FeedLine.isNothing(row) && cells.isUnfinished(row);
    }

    /** Empty for a blank row, a comment or the headings. */
    Optional<String> value(Field field, String row) {
        List<String> all = cells.of(row);
        boolean mayBeRow = place > 0
                && all.size() > place
                && ROW_LIKE_A_COMMENT.matcher(row).matches();
        if (all.equals(headings) || all.stream().allMatch(String::isEmpty) || (FeedLine.isNothing(row) && !mayBeRow)) {
            return Optional.empty();
        }
        if (FeedLine.isNothing(row) && !all.get(0).isEmpty()) {
            throw new InvalidInputException("line", "may be a comment or a row: remove its first sign, or the line");
        }
        if (all.size() <= place) {
            throw new InvalidInputException("line", "has no column " + (place + 1));
        }
        boolean overflows =
                !headings.isEmpty() && all.stream().skip(headings.size()).anyMatch(cell -> !cell.isEmpty());
        if (place > 0 && overflows) {
            throw new InvalidInputException("line", "has more columns than headings: put its text in double quotes");
        }
        return Optional.of(FeedLine.inCell(field, all.get(place)));
    }
}

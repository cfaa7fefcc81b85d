package dev.weir.files.feed;

import dev.weir.model.event.Field;
import dev.weir.model.input.InvalidInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Works out from a feed's first lines where its values are: in the column that was asked for, else under a heading that
 * names the field, else at the start of each line, provided that no other column looks as much like them.
 */
final class ColumnFinder {
    private static final int MAX_TITLE_LINES = 20;
    private static final List<Cells> TABLES = List.of(Cells.TAB, Cells.COMMA, Cells.SEMICOLON, Cells.PIPE);
    private static final Pattern NUMBER = Pattern.compile("[1-9][0-9]{0,3}");
    private static final Pattern DIGIT = Pattern.compile("\\d");
    private static final Pattern ROW_NUMBER_HEADING = Pattern.compile("\"?#\"?[\\t,;|].*");

    private record Line(int number, String text) {}

    private final Field field;
    private final List<Line> lines;

    ColumnFinder(Field field, List<String> head) {
        this.field = field;
        this.lines = IntStream.range(0, head.size())
                .mapToObj(place -> new Line(place + 1, head.get(place)))
                .filter(line -> !FeedLine.isNothing(line.text())
                        || ROW_NUMBER_HEADING.matcher(line.text()).matches())
                .toList();
    }

    /** Empty if each line starts with its value. Throws {@link InvalidInputException} where it would have to guess. */
    Optional<Column> find(@Nullable String asked) {
        if (lines.isEmpty()) {
            return Optional.empty();
        }
        if (asked == null) {
            return headed(Headings.of(field), false).or(this::byContent);
        }
        if (NUMBER.matcher(asked).matches()) {
            return numbered(Integer.parseInt(asked) - 1);
        }
        return Optional.of(headed(List.of(asked), true)
                .orElseThrow(() ->
                        new InvalidInputException("column", "must be one of the feed's headings, or a number from 1")));
    }

    private Optional<Column> headed(List<String> names, boolean asked) {
        for (Cells cells : TABLES) {
            long widestAbove = asked ? 0 : 1;
            for (Line line : lines.subList(0, Math.min(lines.size(), MAX_TITLE_LINES + 1))) {
                List<String> row = cells.of(line.text());
                long width = row.stream().filter(cell -> !cell.isEmpty()).count();
                List<Integer> places = Headings.find(names, row);
                if (!places.isEmpty() && width > widestAbove && (asked || mayBeHeadings(row))) {
                    if (places.size() > 1) {
                        throw unclear("has the same heading over columns %d and %d"
                                .formatted(places.get(0) + 1, places.get(1) + 1));
                    }
                    return Optional.of(new Column(cells, places.get(0), line.number(), row));
                }
                widestAbove = Math.max(widestAbove, width);
            }
        }
        return Optional.empty();
    }

    private Optional<Column> numbered(int place) {
        Optional<Cells> separator = separator(lines, place > 0);
        if (separator.isEmpty() && place > 0) {
            throw new InvalidInputException("column", "must be 1, as the feed has no other");
        }
        return separator.flatMap(cells -> {
            if (startsWithHeadings(cells)) {
                return Optional.of(underFirstLine(cells, place));
            }
            return place == 0 ? Optional.empty() : Optional.of(new Column(cells, place, 0, List.of()));
        });
    }

    private Optional<Column> byContent() {
        List<Line> readable = lines.stream().filter(this::startsWithValue).toList();
        Cells cells = separator(readable, false).orElse(null);
        if (cells == null) {
            return Optional.empty();
        }
        List<String> first = cells.of(lines.get(0).text());
        List<Integer> vague = mayBeHeadings(first) ? Headings.find(Headings.vague(field), first) : List.of();
        if (vague.isEmpty()) {
            if (FeedLine.isIdentifier(field) && startsWithHeadings(cells) && !Headings.names(field, first.get(0))) {
                throw unclear("has headings, but none is " + field);
            }
            requireBest(0, cells, readable);
            return Optional.empty();
        }
        requireBest(vague.get(0), cells, lines.subList(1, lines.size()));
        return Optional.of(underFirstLine(cells, vague.get(0)));
    }

    private void requireBest(int place, Cells cells, List<Line> sample) {
        List<List<String>> rows = sample.stream()
                .map(line -> cells.of(FeedLine.withoutComment(line.text())))
                .toList();
        List<Likeness> columns = new ArrayList<>();
        for (int column = 0; isInMost(column, rows); column++) {
            columns.add(Likeness.ofColumn(field, cellsAt(column, rows)));
        }
        Likeness own = place < columns.size() ? columns.get(place) : Likeness.NONE;
        for (int other = 0; other < columns.size(); other++) {
            Likeness rival = columns.get(other);
            if (other != place && rival != Likeness.NONE && rival.compareTo(own) >= 0) {
                throw unclear("has no heading %s, and its values may be in column %d as well as in column %d"
                        .formatted(field, other + 1, place + 1));
            }
        }
    }

    /** A pipe or a space may be part of an id, so they end one only if a later column was asked for. */
    private Optional<Cells> separator(List<Line> sample, boolean needed) {
        for (Cells cells : Cells.values()) {
            boolean endsValue =
                    needed || !FeedLine.isIdentifier(field) || (cells != Cells.PIPE && cells != Cells.SPACE);
            List<List<String>> rows = sample.stream()
                    .map(line -> cells.of(FeedLine.withoutComment(line.text())))
                    .toList();
            if (endsValue && isInMost(1, rows)) {
                return Optional.of(cells);
            }
        }
        return Optional.empty();
    }

    /** Headings that name nothing known still show by having no digit, above a column that has one in every row. */
    private boolean startsWithHeadings(Cells cells) {
        List<String> first = cells.of(lines.get(0).text());
        List<List<String>> rest =
                lines.stream().skip(1).map(line -> cells.of(line.text())).toList();
        boolean aboveDigits = !rest.isEmpty()
                && first.stream().filter(cell -> !cell.isEmpty()).count() > 1
                && first.stream().noneMatch(ColumnFinder::hasDigit)
                && IntStream.range(0, first.size())
                        .anyMatch(place -> cellsAt(place, rest).stream().allMatch(ColumnFinder::hasDigit));
        return mayBeHeadings(first) && (aboveDigits || first.stream().anyMatch(cell -> Headings.names(field, cell)));
    }

    /** In "ip,192.0.2.1" the field's name is no heading. */
    private boolean mayBeHeadings(List<String> row) {
        if (FeedLine.isIdentifier(field)) {
            return row.stream().noneMatch(ColumnFinder::hasDigit)
                    || !Headings.find(List.of(field.jsonName()), row).isEmpty();
        }
        return row.stream().allMatch(cell -> Likeness.of(field, cell) == Likeness.NONE)
                || (field == Field.COUNTRY
                        && !Headings.find(Headings.of(field), row).isEmpty());
    }

    private boolean startsWithValue(Line line) {
        try {
            return FeedLine.value(field, line.text()).isPresent();
        } catch (InvalidInputException e) {
            return false;
        }
    }

    private Column underFirstLine(Cells cells, int place) {
        return new Column(
                cells, place, lines.get(0).number(), cells.of(lines.get(0).text()));
    }

    private InvalidInputException unclear(String why) {
        return new InvalidInputException("feed", why + ": put the heading " + field + " over the right column only");
    }

    private static boolean isInMost(int place, List<List<String>> rows) {
        return 2 * rows.stream().filter(row -> row.size() > place).count() > rows.size();
    }

    private static List<String> cellsAt(int place, List<List<String>> rows) {
        return rows.stream()
                .map(row -> place < row.size() ? row.get(place) : "")
                .toList();
    }

    private static boolean hasDigit(String cell) {
        return DIGIT.matcher(cell).find();
    }
}

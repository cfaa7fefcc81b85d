package dev.weir.files.feed;

import dev.weir.model.event.Field;
import dev.weir.model.input.InvalidInputException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values of one field in a feed: a text file with one to a line, or a column of a table. */
public final class Feed {
    private static final int MAX_LINE_LENGTH = 16_384;
    private static final int MAX_REPORTS_OF_A_KIND = 100;
    private static final int LINES_TO_FIND_THE_COLUMN = 500;

    private final Field field;
    private final boolean includePrivate;
    private final Consumer<String> report;
    private final Map<String, String> byNormalForm = new LinkedHashMap<>();
    private String unfinishedRow = "";
    private int linesRead;
    private int lineNumber;
    private int repeats;
    private int privateRanges;
    private int badLines;

    private Feed(Field field, boolean includePrivate, Consumer<String> report) {
        this.field = field;
        this.includePrivate = includePrivate;
        this.report = report;
    }

    public static Feed read(Stream<String> lines, Field field, boolean includePrivate, Consumer<String> report) {
        return read(lines, field, null, includePrivate, report);
    }

    /**
     * Skipped lines are reported by number. A bad one is never quoted, as it may hold a card number. Throws
     * {@link InvalidInputException} if it is not clear which column holds the values.
     *
     * @param column a heading, or a number from 1; null to find it
     */
    public static Feed read(
            Stream<String> lines,
            Field field,
            @Nullable String column,
            boolean includePrivate,
            Consumer<String> report) {
        Iterator<String> rest = lines.map(line -> line.substring(0, Math.min(line.length(), MAX_LINE_LENGTH)))
                .iterator();
        List<String> head = new ArrayList<>();
        while (head.size() < LINES_TO_FIND_THE_COLUMN && rest.hasNext()) {
            head.add(rest.next());
        }
        Feed feed = new Feed(field, includePrivate, report);
        Column found = new ColumnFinder(field, head).find(column).orElse(null);
        Consumer<String> take = found == null ? feed::takeLine : line -> feed.takeRow(found, line);
        head.forEach(take);
        rest.forEachRemaining(take);
        if (!feed.unfinishedRow.isEmpty()) {
            throw feed.unclosedQuote();
        }
        return feed;
    }

    public Field field() {
        return field;
    }

    /** Each once, in the file's order. All are in normal form, except card numbers. */
    public Collection<String> values() {
        return byNormalForm.values();
    }

    public int badLines() {
        return badLines;
    }

    /** True if most lines are no values, as with the wrong field, or an error page saved in place of the feed. */
    public boolean isMostlyBad() {
        return badLines > byNormalForm.size() + repeats + privateRanges;
    }

    /** The values, with each card number hidden. */
    public Stream<String> printableValues() {
        return byNormalForm.entrySet().stream()
                .map(value -> value.getKey().equals(value.getValue()) ? value.getKey() : "(a card number)");
    }

    public boolean contains(String normalForm) {
        return byNormalForm.containsKey(normalForm);
    }

    public int repeats() {
        return repeats;
    }

    public int privateRanges() {
        return privateRanges;
    }

    private void takeLine(String line) {
        lineNumber = ++linesRead;
        take(() ->
                FeedLine.value(field, line).filter(value -> !byNormalForm.isEmpty() || !Headings.names(field, value)));
    }

    private void takeRow(Column column, String line) {
        linesRead++;
        lineNumber = unfinishedRow.isEmpty() ? linesRead : lineNumber;
        if (linesRead < column.headingLine() && !FeedLine.isNothing(line)) {
            report.accept("line " + lineNumber + " skipped: it is above the headings");
        }
        if (linesRead <= column.headingLine()) {
            return;
        }
        String row = unfinishedRow + line;
        unfinishedRow = column.isUnfinished(row) ? row + "\n" : "";
        if (unfinishedRow.length() > MAX_LINE_LENGTH) {
            throw unclosedQuote();
        }
        if (unfinishedRow.isEmpty()) {
            take(() -> column.value(field, row));
        }
    }

    private InvalidInputException unclosedQuote() {
        return new InvalidInputException("line " + lineNumber, "has a quote that is not closed");
    }

    private void take(Supplier<Optional<String>> value) {
        try {
            value.get().ifPresent(this::add);
        } catch (InvalidInputException e) {
            skip(++badLines, "the " + e.getMessage());
        }
    }

    private void add(String raw) {
        String normal = FeedLine.normal(field, raw);
        if (field == Field.IP && !includePrivate && PrivateRanges.overlap(normal)) {
            skip(++privateRanges, normal + " has private or loopback addresses");
        } else if (byNormalForm.putIfAbsent(normal, field == Field.CARD_ID ? raw : normal) != null) {
            repeats++;
        }
    }

    private void skip(int countOfItsKind, String why) {
        if (countOfItsKind <= MAX_REPORTS_OF_A_KIND) {
            String last = countOfItsKind == MAX_REPORTS_OF_A_KIND ? " (any more like it are only counted)" : "";
            report.accept("line " + lineNumber + " skipped: " + why + last);
        }
    }
}

package dev.weir.model.feed;

import dev.weir.model.event.CardHasher;
import dev.weir.model.event.Field;
import dev.weir.model.event.NormalForms;
import dev.weir.model.input.InvalidInputException;
import dev.weir.model.list.ListEntryReader;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The values of one field in a feed: a text file with one to a line. */
public final class Feed {
    private static final int MAX_LINE_LENGTH = 16_384;
    private static final int MAX_REPORTS_OF_A_KIND = 100;
    private static final Pattern PUBLIC_DOMAIN = Pattern.compile(".+\\.[a-z][a-z0-9-]*");
    private static final Set<String> HEADINGS = Set.of("id", "value", "ipaddress", "cidr", "domain", "cardnumber");

    /** Its key only tells repeated cards apart. The stack hashes them with its own. */
    private static final ListEntryReader FORMS = new ListEntryReader(new NormalForms(new CardHasher("repeats")));

    private final Field field;
    private final boolean includePrivate;
    private final Consumer<String> report;
    private final Map<String, String> byNormalForm = new LinkedHashMap<>();
    private int lineNumber;
    private int repeats;
    private int privateRanges;
    private int badLines;

    private Feed(Field field, boolean includePrivate, Consumer<String> report) {
        this.field = field;
        this.includePrivate = includePrivate;
        this.report = report;
    }

    /** Skipped lines are reported by number. A bad one is never quoted, as it may hold a card number. */
    public static Feed read(Stream<String> lines, Field field, boolean includePrivate, Consumer<String> report) {
        Feed feed = new Feed(field, includePrivate, report);
        lines.forEachOrdered(line -> feed.take(line.substring(0, Math.min(line.length(), MAX_LINE_LENGTH))));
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

    private void take(String line) {
        lineNumber++;
        try {
            Optional<String> value = FeedLine.value(field, line);
            if (value.isPresent() && !(byNormalForm.isEmpty() && isHeading(value.get()))) {
                add(value.get());
            }
        } catch (InvalidInputException e) {
            skip(++badLines, "the " + e.getMessage());
        }
    }

    private void add(String raw) {
        String normal = FORMS.value(field, raw);
        if (field == Field.EMAIL_DOMAIN && !PUBLIC_DOMAIN.matcher(normal).matches()) {
            throw new InvalidInputException("value", "must be a domain name such as example.com");
        }
        if (field == Field.IP && !includePrivate && PrivateRanges.overlap(normal)) {
            skip(++privateRanges, normal + " has private or loopback addresses");
        } else if (byNormalForm.putIfAbsent(normal, field == Field.CARD_ID ? raw : normal) != null) {
            repeats++;
        }
    }

    private boolean isHeading(String value) {
        String name = value.toLowerCase(Locale.ROOT).replaceAll("[ _-]", "");
        return name.equalsIgnoreCase(field.jsonName()) || HEADINGS.contains(name);
    }

    private void skip(int countOfItsKind, String why) {
        if (countOfItsKind <= MAX_REPORTS_OF_A_KIND) {
            String last = countOfItsKind == MAX_REPORTS_OF_A_KIND ? " (any more like it are only counted)" : "";
            report.accept("line " + lineNumber + " skipped: " + why + last);
        }
    }
}

package dev.weir.files.feed;

import dev.weir.model.event.CardHasher;
import dev.weir.model.event.Field;
import dev.weir.model.event.NormalForms;
import dev.weir.model.input.InvalidInputException;
import dev.weir.model.list.ListEntryReader;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the value that starts a line of a feed, where it may be in double quotes, or that fills a cell. */
final class FeedLine {
    private static final Pattern NOTHING = Pattern.compile("[\\h,;|]*|\"?(#|;|//).*|(\"\"[\\h,;|]*)+");
    private static final Pattern QUOTED = Pattern.compile("\"((?:[^\"]|\"\")*+)\"(?:[\\h,;|#].*)?");
    private static final Pattern END_OF_PLAIN_VALUE = Pattern.compile("[\\h,;|]");
    private static final Pattern END_OF_IDENTIFIER = Pattern.compile("[\\t,;]|\\h+(#|//)");
    private static final Pattern EDGE_SPACE = Pattern.compile("^[\\h\\uFEFF]+|(?<!\\h)\\h++$");
    private static final Pattern SPACE = Pattern.compile("\\h");
    private static final Pattern SPACED_CARD =
            Pattern.compile("\\d{4}(\\h\\d{4}){3}(\\h\\d{3})?|\\d{4}\\h\\d{6}\\h\\d{4,5}");
    private static final Pattern SPACED_RANGE =
            Pattern.compile("[^\\h,;]+\\h+(\\p{Pd}\\h*\\p{XDigit}+[.:]|/\\h*\\d).*");
    private static final Pattern GROUPED_DIGITS = Pattern.compile("\\d{1,4}[\\h,]\\d{2,4}\\b.*");
    private static final Pattern EXPONENT = Pattern.compile("\\d\\.\\d+[eE]\\+\\d+");

    private static final Pattern TRAILING_COMMENT = Pattern.compile("(?s)(?<!\\h)\\h++(#\\D|//).*");
    private static final Pattern PUBLIC_DOMAIN = Pattern.compile(".+\\.[a-z][a-z0-9-]*");
    private static final Pattern CARD_AMONG_SIGNS =
            Pattern.compile("[^\\p{L}\\d]*+\\d(?:[ -]?\\d){12,18}(?:[^\\p{L}\\d_-].*)?");

    /** Its key only tells repeated cards apart. The stack hashes them with its own. */
    private static final ListEntryReader FORMS = new ListEntryReader(new NormalForms(new CardHasher("repeats")));

    /** Any text may be one of these, so a space need not end it. */
    private static final Set<Field> IDENTIFIERS =
            Set.of(Field.USER_ID, Field.DEVICE_ID, Field.VISITOR_ID, Field.CARD_ID, Field.MERCHANT_ID);

    private FeedLine() {}

    /** Empty for a blank line or a comment. Throws {@link InvalidInputException} where taking a value would be a guess. */
    static Optional<String> value(Field field, String rawLine) {
        if (isNothing(rawLine)) {
            return Optional.empty();
        }
        String line = trim(rawLine);
        return Optional.of(unrounded(line.startsWith("\"") ? quoted(line) : bare(field, line)));
    }

    static String inCell(Field field, String cell) {
        if (cell.startsWith("\"")) {
            throw ambiguous("has a stray or unclosed quote");
        }
        return unrounded(isIdentifier(field) ? withoutComment(cell) : bare(field, cell));
    }

    static String normal(Field field, String value) {
        String normal = FORMS.value(field, value);
        if (field == Field.EMAIL_DOMAIN && !PUBLIC_DOMAIN.matcher(normal).matches()) {
            throw new InvalidInputException("value", "must be a domain name such as example.com");
        }
        // It would pass for a token, be stored as it is, and never match.
        if (field == Field.CARD_ID && CARD_AMONG_SIGNS.matcher(normal).matches()) {
            throw ambiguous("looks like a card number with other signs: leave only its digits");
        }
        return normal;
    }

    static boolean isNothing(String line) {
        return NOTHING.matcher(trim(line)).matches();
    }

    static boolean isIdentifier(Field field) {
        return IDENTIFIERS.contains(field);
    }

    static String withoutComment(String line) {
        return TRAILING_COMMENT.matcher(line).replaceFirst("");
    }

    private static String unrounded(String value) {
        if (EXPONENT.matcher(value).matches()) {
            throw ambiguous("is a number that a spreadsheet has rounded: save the column as text");
        }
        return value;
    }

    private static String quoted(String line) {
        Matcher quoted = QUOTED.matcher(line);
        if (!quoted.matches()) {
            throw ambiguous("has a stray or unclosed quote");
        }
        return trim(quoted.group(1).replace("\"\"", "\""));
    }

    private static String bare(Field field, String line) {
        if (field == Field.IP && SPACED_RANGE.matcher(line).matches()) {
            throw ambiguous("looks like a range: write it as CIDR, without spaces");
        }
        if (field == Field.BIN && GROUPED_DIGITS.matcher(line).matches()) {
            throw ambiguous("may have its digits in groups: write them together, or end the column with a tab");
        }
        if (!isIdentifier(field)) {
            return END_OF_PLAIN_VALUE.split(line, 2)[0];
        }
        String value = trim(END_OF_IDENTIFIER.split(line, 2)[0]);
        boolean isCardNumber =
                field == Field.CARD_ID && SPACED_CARD.matcher(value).matches();
        if (SPACE.matcher(value).find() && !isCardNumber) {
            throw ambiguous("has a space: put the value in double quotes, or end its column with a tab or a comma");
        }
        return value;
    }

    static String trim(String text) {
        return EDGE_SPACE.matcher(text).replaceAll("");
    }

    private static InvalidInputException ambiguous(String problem) {
        return new InvalidInputException("value", problem);
    }
}

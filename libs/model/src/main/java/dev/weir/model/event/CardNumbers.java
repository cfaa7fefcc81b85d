package dev.weir.model.event;

import java.util.BitSet;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds card numbers in free text: 12 to 19 digits that pass the Luhn check, with or without spaces and dashes. */
public final class CardNumbers {
    private static final Pattern DIGIT_GROUP = Pattern.compile("\\p{Nd}+");
    private static final Pattern DATE = Pattern.compile("(?<![0-9])20[0-9]{2}-[01][0-9]-[0-3][0-9](?![0-9])");
    private static final int MAX_GROUPS = 6;
    private static final int DIGITS_SHOWN = 4;

    private CardNumbers() {}

    public static boolean occurIn(String text) {
        return !placesIn(text).isEmpty();
    }

    /** The text with such as "[card ****1111]" in the place of each. Masking it again changes nothing. */
    public static String masked(String text) {
        BitSet places = placesIn(text);
        if (places.isEmpty()) {
            return text;
        }
        StringBuilder masked = new StringBuilder();
        int done = 0;
        for (int number = places.nextSetBit(0); number >= 0; number = places.nextSetBit(done)) {
            masked.append(text, done, number).append("[card ****");
            done = places.nextClearBit(number);
            int[] digits = text.substring(number, done)
                    .codePoints()
                    .filter(Character::isDigit)
                    .toArray();
            masked.append(new String(digits, digits.length - DIGITS_SHOWN, DIGITS_SHOWN))
                    .append(']');
        }
        return masked.append(text, done, text.length()).toString();
    }

    public static @Nullable String maskedOrNull(@Nullable String text) {
        return text == null ? null : masked(text);
    }

    /** Readings may overlap, as when an expiry date follows the number, and then all of them count. */
    private static BitSet placesIn(String text) {
        BitSet places = new BitSet();
        List<MatchResult> groups = DIGIT_GROUP.matcher(text).results().toList();
        for (int first = 0; first < groups.size(); first++) {
            int start = groups.get(first).start();
            for (MatchResult last : groups.subList(first, Math.min(groups.size(), first + MAX_GROUPS))) {
                if (!text.startsWith("+", start - 1) && isCardNumber(text.substring(start, last.end()))) {
                    places.set(start, last.end());
                }
            }
        }
        return places;
    }

    /** What begins with 0, as with +, is rather a phone number. */
    private static boolean isCardNumber(String groups) {
        String digits = CardHasher.digitsOf(groups);
        return !digits.isEmpty()
                && !digits.startsWith("0")
                && CardHasher.passesLuhn(digits)
                && !DATE.matcher(groups).find();
    }
}

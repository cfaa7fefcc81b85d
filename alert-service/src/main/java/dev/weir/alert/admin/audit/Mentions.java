package dev.weir.alert.admin.audit;

import static java.util.stream.Collectors.toSet;

import java.util.Collection;
import java.util.Set;

/** Finds any of many values in a text, where no letter or digit touches it. The time does not grow with their number. */
final class Mentions {
    /** A shorter value, such as the user 1001, may stand in a comment by chance. */
    private static final int MIN_TELLING_LENGTH = 8;

    private final Set<String> values;
    private final Set<Integer> lengths;

    Mentions(Collection<String> wanted) {
        values = wanted.stream()
                .filter(value -> value.length() >= MIN_TELLING_LENGTH)
                .collect(toSet());
        lengths = values.stream().map(String::length).collect(toSet());
    }

    boolean occurIn(String text) {
        for (int start = 0; start < text.length(); start++) {
            if ((start == 0 || !Character.isLetterOrDigit(text.codePointBefore(start))) && beginAt(start, text)) {
                return true;
            }
        }
        return false;
    }

    private boolean beginAt(int start, String text) {
        for (int length : lengths) {
            int end = start + length;
            boolean endsAWord =
                    end == text.length() || (end < text.length() && !Character.isLetterOrDigit(text.codePointAt(end)));
            if (endsAWord && values.contains(text.substring(start, end))) {
                return true;
            }
        }
        return false;
    }
}

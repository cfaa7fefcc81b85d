package dev.weir.policy.expression;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Compiles the patterns of {@code matches}. RE2 runs in time proportional to the text times the pattern's size. */
final class Regexes {
    private static final int MAX_PROGRAM_SIZE = 1_000;
    private static final int MAX_EXPANDED_LENGTH = 100_000;
    private static final int STEPS_PER_INSTRUCTION = 20;
    private static final Pattern REPEAT = Pattern.compile("(\\)|\\\\E)?\\{(?:[0-9]*,)?([0-9]{1,4}),?\\}");

    private Regexes() {}

    static Pattern compile(@Nullable String source) {
        if (source == null) {
            throw new InvalidExpressionException("matches needs its pattern as a string in quotes");
        }
        try {
            if (source.length() <= MAX_PROGRAM_SIZE && expandedLength(source) <= MAX_EXPANDED_LENGTH) {
                Pattern pattern = Pattern.compile(source);
                if (pattern.programSize() <= MAX_PROGRAM_SIZE) {
                    return pattern;
                }
            }
        } catch (PatternSyntaxException e) {
            throw new InvalidExpressionException("the pattern is not valid RE2: " + e.getDescription());
        }
        throw new InvalidExpressionException(
                "the pattern is too large: the limit is %d characters or instructions".formatted(MAX_PROGRAM_SIZE));
    }

    static int cost(Pattern pattern) {
        return pattern.programSize() * STEPS_PER_INSTRUCTION;
    }

    /** An upper bound. RE2/J writes counted repeats out, so nested ones would fill the heap before it could say so. */
    private static double expandedLength(String source) {
        double length = source.length();
        double copies = 1;
        for (var repeat = REPEAT.matcher(source); repeat.find(); ) {
            int count = Math.max(1, Integer.parseInt(repeat.group(2)));
            if (repeat.group(1) == null) {
                length += count;
            } else {
                copies *= count;
            }
        }
        return length * copies;
    }
}

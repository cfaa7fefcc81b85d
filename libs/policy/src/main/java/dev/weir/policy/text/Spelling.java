package dev.weir.policy.text;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Guesses which name was meant. */
public final class Spelling {
    private static final int MAX_EDITS = 2;
    private static final LevenshteinDistance DISTANCE = new LevenshteinDistance(MAX_EDITS);

    private Spelling() {}

    /** The end of a message: a guess if there is one, or else all the choices. */
    public static String hint(String given, Collection<String> known) {
        return closest(given, known).map(Spelling::question).orElse("; use one of " + String.join(", ", known));
    }

    public static String question(String guess) {
        return "; did you mean " + guess + "?";
    }

    public static Optional<String> closest(String given, Collection<String> known) {
        return known.stream()
                .filter(name -> edits(given, name) >= 0 && edits(given, name) * 2 <= name.length())
                .min(Comparator.comparingInt(name -> edits(given, name)));
    }

    /** Negative if there are too many. */
    private static int edits(String given, String name) {
        return DISTANCE.apply(given.toLowerCase(Locale.ROOT), name.toLowerCase(Locale.ROOT));
    }
}

package dev.weir.alert.console.policy;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One line of a unified diff. Its kind is its class in the style sheet. */
public record DiffLine(String kind, String text) {
    private static final int HEADER_LINES = 2;

    /** Within a change, removed lines come before added ones, as readers of diffs expect. */
    static List<DiffLine> of(@Nullable String diff) {
        List<DiffLine> lines = new ArrayList<>();
        List<DiffLine> added = new ArrayList<>();
        requireNonNullElse(diff, "").lines().skip(HEADER_LINES).forEach(text -> {
            if (!text.startsWith("+") && !text.startsWith("-")) {
                lines.addAll(added);
                added.clear();
            }
            (text.startsWith("+") ? added : lines).add(new DiffLine(kind(text), text));
        });
        lines.addAll(added);
        return lines;
    }

    private static String kind(String line) {
        return switch (line.isEmpty() ? ' ' : line.charAt(0)) {
            case '+' -> "added";
            case '-' -> "removed";
            case '@' -> "hunk";
            default -> "same";
        };
    }
}

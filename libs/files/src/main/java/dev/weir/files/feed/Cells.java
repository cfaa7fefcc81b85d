package dev.weir.files.feed;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits the rows of a feed at one separator. A cell may be in double quotes. */
enum Cells {
    TAB("\\t"),
    COMMA(","),
    SEMICOLON(";"),
    PIPE("|"),
    SPACE(" ");

    private final Pattern cell;

    Cells(String separator) {
        String padding = separator.equals(" ") ? "" : " *+";
        cell = Pattern.compile(
                "\\G *+(?:\"((?:[^\"]|\"\")*+)\"%2$s|([^%1$s]*+))([%1$s]|\\z)".formatted(separator, padding));
    }

    /** Trimmed, and without their quotes. */
    List<String> of(String row) {
        List<String> cells = new ArrayList<>();
        for (Matcher next = cell.matcher(row); next.find(); ) {
            cells.add(FeedLine.trim(
                    next.group(1) == null ? next.group(2) : next.group(1).replace("\"\"", "\"")));
            if (next.group(3).isEmpty()) {
                break;
            }
        }
        return cells;
    }

    /** True if the row goes on in the next line, inside a quoted cell. */
    boolean isUnfinished(String row) {
        for (Matcher next = cell.matcher(row); next.find(); ) {
            String bare = next.group(2);
            if (bare != null && bare.startsWith("\"")) {
                return row.substring(next.start(2) + 1).replace("\"\"", "").indexOf('"') < 0;
            }
        }
        return false;
    }
}

package dev.weir.cli.rows;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.weir.model.input.InvalidInputException;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Undoes what spreadsheets and data frames do to identifiers that look like numbers, or refuses what is beyond repair. */
final class IdentifierCells {
    private static final Pattern WHOLE = Pattern.compile("(\\d+)(?:[.,]0+)?");
    private static final Pattern KEPT_AS_TEXT = Pattern.compile("'([\\d -]+)'?|=\"([^\"]+)\"");
    private static final Pattern ROUNDED = Pattern.compile("\\d(?:[.,]\\d+)?[eE]\\+\\d+");
    private static final int FEWEST_CARD_DIGITS = 13;

    private final Survey survey;
    private final Map<String, Boolean> wholeColumns = new HashMap<>();

    IdentifierCells(Survey survey) {
        this.survey = survey;
    }

    JsonNode read(String field, JsonNode value) {
        String text = value.asText();
        if (!mayBeMangled(text)) {
            return value;
        }
        if (ROUNDED.matcher(text).matches()) {
            throw new InvalidInputException(field, "was rounded by a spreadsheet; export the column as text");
        }
        Matcher kept = KEPT_AS_TEXT.matcher(text);
        if (kept.matches()) {
            return TextNode.valueOf(kept.group(kept.group(1) == null ? 2 : 1));
        }
        // A card number must be recognised, whatever else its column holds, or it would escape hashing.
        Matcher whole = WHOLE.matcher(text);
        boolean wasInteger = whole.matches() && (whole.end(1) >= FEWEST_CARD_DIGITS || isWholeColumn(field));
        return wasInteger ? TextNode.valueOf(whole.group(1)) : value;
    }

    private boolean isWholeColumn(String field) {
        return wholeColumns.computeIfAbsent(
                field, name -> survey.all(name, text -> WHOLE.matcher(text).matches()));
    }

    private static boolean mayBeMangled(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (".,+'=".indexOf(text.charAt(i)) >= 0) {
                return true;
            }
        }
        return false;
    }
}

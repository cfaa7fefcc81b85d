package dev.weir.backtest.rows;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.base.Suppliers;
import dev.weir.files.text.CellText;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Undoes what spreadsheets and data frames do to identifiers that look like numbers, or refuses what is beyond repair. */
final class IdentifierCells {
    private static final Pattern WHOLE = Pattern.compile("(\\d+)(?:[.,]0+)?");
    private static final Pattern LONG_AND_NOT_ZEROED = Pattern.compile("\\d{15,}[1-9](?:[.,]0+)?");
    private static final int FEWEST_CARD_DIGITS = 12;

    private final RowFile file;
    private final Map<String, Boolean> wholeColumns = new HashMap<>();

    /** Some tokens are made to fail the Luhn check, but they do not all end in zero. */
    private final Supplier<Boolean> cardsZeroed;

    IdentifierCells(RowFile file) {
        this.file = file;
        this.cardsZeroed = Suppliers.memoize(
                () -> file.all("cardId", LONG_AND_NOT_ZEROED.asMatchPredicate().negate()));
    }

    JsonNode read(String field, JsonNode value) {
        String given = value.asText();
        if (field.equals("cardId") && CellText.isZeroedCardNumber(given) && cardsZeroed.get()) {
            throw CellText.rounded(field);
        }
        String text = CellText.identifier(field, given);
        if (given.indexOf('.') > 0 || given.indexOf(',') > 0) {
            // A card number must be recognised, whatever else its column holds, or it would escape hashing.
            Matcher whole = WHOLE.matcher(given);
            if (whole.matches() && (whole.end(1) >= FEWEST_CARD_DIGITS || isWholeColumn(field))) {
                text = whole.group(1);
            }
        }
        return text.equals(given) ? value : TextNode.valueOf(text);
    }

    private boolean isWholeColumn(String field) {
        return wholeColumns.computeIfAbsent(field, name -> file.all(name, WHOLE.asMatchPredicate()));
    }
}

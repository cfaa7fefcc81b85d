package dev.weir.files.table;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.weir.files.text.CellText;
import java.util.ArrayList;
import java.util.List;

/**
 * One way to read a file as CSV.
 *
 * @param separator a space stands for any run of spaces
 * @param padded whether a space follows each separator, which takes a slower parser
 * @param headings empty if the table has none
 */
public record CsvLayout(char separator, boolean padded, int linesAbove, List<String> headings) {
    private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');

    /** Each of the first lines, under each separator, as if it held the headings. */
    public static List<CsvLayout> candidates(String head, int lines) {
        List<CsvLayout> candidates = new ArrayList<>();
        List<String> texts = head.lines().limit(lines).toList();
        for (int above = 0; above < texts.size(); above++) {
            for (char separator : SEPARATORS) {
                boolean padded = texts.get(above).contains(separator + " ") || head.contains(separator + " \"");
                List<String> cells = withoutHeadings(separator, above).split(texts.get(above));
                candidates.add(new CsvLayout(separator, padded, above, cells));
            }
        }
        return candidates;
    }

    public static CsvLayout withoutHeadings(char separator, int linesAbove) {
        return new CsvLayout(separator, separator != ' ' && separator != '\t', linesAbove, List.of());
    }

    /** The trimmed cells of one line, or none if its quotes do not fit this layout. */
    public List<String> split(String line) {
        try {
            return parser().allowUnclosedQuote(true).ofCsvRecord(line).stream()
                    .flatMap(record -> cells(record).stream())
                    .map(CellText::trim)
                    .toList();
        } catch (CsvParseException e) {
            return List.of();
        }
    }

    /** An unclosed quote is refused, because it would swallow every row below it. */
    CsvReader.CsvReaderBuilder parser() {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .trimWhitespacesAroundQuotes(padded)
                .allowUnclosedQuote(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE);
    }

    List<String> cells(CsvRecord record) {
        return separator == ' '
                ? record.getFields().stream().filter(cell -> !cell.isEmpty()).toList()
                : record.getFields();
    }
}

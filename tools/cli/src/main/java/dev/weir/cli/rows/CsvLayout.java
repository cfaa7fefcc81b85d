package dev.weir.cli.rows;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.util.Comparator;
import java.util.List;

/**
 * How a CSV file is laid out. The header is the line, under the separator, that names the most fields.
 *
 * @param padded whether a space follows each separator, which takes a slower parser
 */
record CsvLayout(char separator, boolean padded, int linesAboveHeader) {
    private static final char[] SEPARATORS = {',', ';', '\t', '|'};
    private static final int MAX_LINES_ABOVE_HEADER = 50;

    private record Candidate(CsvLayout layout, long fields, int width) {}

    static CsvLayout find(String head, Columns columns) {
        Comparator<Candidate> merit = Comparator.comparingLong(Candidate::fields)
                .thenComparingInt(candidate -> candidate.fields() == 0 ? candidate.width() : 0);
        Candidate best = new Candidate(new CsvLayout(',', false, 0), 0, 0);
        List<String> lines = head.lines().limit(MAX_LINES_ABOVE_HEADER + 1).toList();
        for (int above = 0; above < lines.size(); above++) {
            for (char separator : SEPARATORS) {
                boolean padded = lines.get(above).contains(separator + " ") || head.contains(separator + " \"");
                CsvLayout layout = new CsvLayout(separator, padded, above);
                List<String> names = layout.split(lines.get(above));
                Candidate candidate = new Candidate(
                        layout, names.stream().distinct().filter(columns::knows).count(), names.size());
                if (merit.compare(candidate, best) > 0) {
                    best = candidate;
                }
            }
        }
        return best.layout();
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

    private List<String> split(String line) {
        try {
            return parser().allowUnclosedQuote(true).ofCsvRecord(line).stream()
                    .findFirst()
                    .map(CsvRecord::getFields)
                    .orElse(List.of());
        } catch (CsvParseException e) {
            return List.of();
        }
    }
}

package dev.weir.files.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** CSV that a spreadsheet opens without running or mangling what users wrote. */
public final class SpreadsheetCsv {
    /** A formula's first sign, in full width too. */
    private static final Pattern FORMULA = Pattern.compile("[\\s\\p{Z}]*[=+\\-@＝＋－＠]");
    /** A spreadsheet drops leading zeros, rounds past 15 digits, and reads 12e3 as a number. */
    private static final Pattern LOSSY_NUMBER = Pattern.compile("0[0-9]+|[0-9]{16,}|[0-9.]+[eE][+-]?[0-9]+");

    private SpreadsheetCsv() {}

    /** Writes the headings. The caller flushes the writer, and passes each cell that is text through {@link #text}. */
    public static CsvWriter open(OutputStream out, List<String> columns) throws IOException {
        // Without the byte order mark, Excel reads the file in the system's legacy encoding.
        out.write("\uFEFF".getBytes(UTF_8));
        return CsvWriter.builder()
                .quoteStrategy(QuoteStrategies.NON_EMPTY)
                .build(out)
                .writeRecord(columns);
    }

    /** An apostrophe keeps it text. One that the user wrote is doubled, so that taking one off gives the value back. */
    public static String text(@Nullable String value) {
        if (value == null) {
            return "";
        }
        boolean guarded = value.startsWith("'")
                || FORMULA.matcher(value).lookingAt()
                || LOSSY_NUMBER.matcher(value).matches();
        return guarded ? "'" + value : value;
    }
}

package dev.weir.cli.rows;

import dev.weir.cli.BadInputException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rows of one file, from top to bottom. */
interface Table extends AutoCloseable {
    Pattern JSON_ARRAY = Pattern.compile("\\s*\\[\\s*[{\\]]");
    Pattern JSON_NAME = Pattern.compile("(?i)\\.(?:jsonl?|ndjson)(?:\\.gz)?$");

    static Table open(Path path, Charset encoding, Columns columns) {
        TextFile file = new TextFile(path, encoding);
        String head = file.head();
        if (head.isBlank()) {
            throw new BadInputException(path + " is empty");
        }
        if (head.startsWith("PK\3\4") || head.indexOf('\0') >= 0) {
            throw new BadInputException(path + " is not text in " + encoding
                    + ". Save a workbook as CSV, unpack a zip archive, or give --encoding.");
        }
        if (JSON_ARRAY.matcher(head).lookingAt()) {
            throw new BadInputException(
                    path + " is one JSON array. Weir reads JSON Lines, one object a line: convert it with jq -c '.[]'");
        }
        boolean json = head.stripLeading().startsWith("{")
                || JSON_NAME.matcher(path.toString()).find();
        return json ? new JsonLinesTable(file, columns) : new CsvTable(file, CsvLayout.find(head, columns), columns);
    }

    /** Null at the end. Empty rows are passed over. */
    @Nullable
    Cells next();

    /** Whether the file tells text from numbers and booleans. */
    boolean isTyped();

    @Override
    void close();
}

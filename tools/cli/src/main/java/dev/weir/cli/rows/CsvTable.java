package dev.weir.cli.rows;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.TextNode;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.weir.cli.BadInputException;
import dev.weir.model.input.InvalidInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a CSV file. */
final class CsvTable implements Table {
    private final TextFile file;
    private final CsvReader<CsvRecord> reader;
    private final Iterator<CsvRecord> records;
    private final List<String> header;
    private final Binding binding;
    private final int namedWidth;
    private int firstRowWidth;
    private long lastLine;

    CsvTable(TextFile file, CsvLayout layout, Columns columns) {
        this.file = file;
        this.reader = layout.parser().ofCsvRecord(file.open());
        reader.skipLines(layout.linesAboveHeader());
        this.records = reader.iterator();
        CsvRecord first = nextRecord();
        this.header = first == null ? List.of() : first.getFields();
        this.namedWidth = filledWidth(header);
        try {
            this.binding = columns.bind(header);
            binding.requireFields(header);
        } catch (InvalidInputException e) {
            close();
            throw new BadInputException(file.path() + ": " + e.getMessage());
        }
    }

    @Override
    public @Nullable Cells next() {
        for (CsvRecord record = nextRecord(); record != null; record = nextRecord()) {
            List<String> cells = record.getFields();
            int filled = filledWidth(cells);
            // The header comes again where exports were joined end to end.
            if (filled == 0 || cells.equals(header)) {
                continue;
            }
            if (firstRowWidth == 0) {
                firstRowWidth = cells.size();
            }
            // A separator after the last cell is harmless only as a habit. In one row alone it may be a shifted cell.
            if (cells.size() < namedWidth
                    || filled > header.size()
                    || cells.size() > Math.max(header.size(), firstRowWidth)) {
                return Cells.broken(
                        lastLine, "the header has %d cells, but this row has %d".formatted(namedWidth, cells.size()));
            }
            return binding.cells(lastLine, column -> TextNode.valueOf(cells.get(column)));
        }
        return null;
    }

    @Override
    public boolean isTyped() {
        return false;
    }

    @Override
    public void close() {
        try {
            reader.close();
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    private @Nullable CsvRecord nextRecord() {
        try {
            if (!records.hasNext()) {
                return null;
            }
            CsvRecord record = records.next();
            lastLine = record.getStartingLineNumber();
            return record;
        } catch (UncheckedIOException e) {
            throw file.unreadable(requireNonNull(e.getCause()));
        } catch (CsvParseException e) {
            throw new BadInputException(
                    "%s: the row after line %d has a quote that is not closed, or text after a closing quote"
                            .formatted(file.path(), lastLine));
        }
    }

    private static int filledWidth(List<String> cells) {
        int width = cells.size();
        while (width > 0 && cells.get(width - 1).isBlank()) {
            width--;
        }
        return width;
    }
}

package dev.weir.backtest.score;

import dev.weir.backtest.rows.Notes;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A table for the terminal or the report.
 *
 * @param textColumns so many columns hold text, and the rest hold figures
 */
public record Grid(String title, int textColumns, List<String> header, List<List<String>> rows) {
    public static Grid of(String title, int textColumns, String... header) {
        return new Grid(title, textColumns, List.of(header), new ArrayList<>());
    }

    /** Whole numbers are written as counts. */
    public void add(Object... cells) {
        rows.add(Stream.of(cells)
                .map(cell -> cell instanceof Long count ? NumberFormats.count(count) : cell.toString())
                .toList());
    }

    /** Leaves out a column that holds nothing but zeros. */
    Grid withoutEmpty(String heading) {
        int column = header.indexOf(heading);
        return rows.stream().allMatch(row -> row.get(column).equals("0")) ? without(heading) : this;
    }

    Grid without(String heading) {
        int column = header.indexOf(heading);
        return new Grid(
                title,
                textColumns,
                without(column, header),
                rows.stream().map(row -> without(column, row)).toList());
    }

    private static List<String> without(int column, List<String> cells) {
        List<String> left = new ArrayList<>(cells);
        left.remove(column);
        return left;
    }

    /** An empty table prints nothing. */
    public void print(PrintWriter out) {
        if (rows.isEmpty()) {
            return;
        }
        int[] widths = header.stream().mapToInt(String::length).toArray();
        for (List<String> row : rows) {
            for (int column = 0; column < widths.length; column++) {
                widths[column] = Math.max(widths[column], row.get(column).length());
            }
        }
        out.println();
        out.println(Notes.printable(title));
        out.println(line(header, widths));
        rows.forEach(row -> out.println(line(row, widths)));
    }

    private String line(List<String> cells, int[] widths) {
        StringBuilder line = new StringBuilder();
        for (int column = 0; column < widths.length; column++) {
            String cell = cells.get(column);
            String padding = " ".repeat(widths[column] - cell.length());
            line.append("  ").append(column < textColumns ? cell + padding : padding + cell);
        }
        return Notes.printable(line.toString().stripTrailing());
    }
}

package dev.weir.cli.rows;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.cli.BadInputException;
import dev.weir.cli.io.ProgressBar;
import dev.weir.cli.rows.Columns.Assignment;
import dev.weir.model.event.NormalForms;
import dev.weir.model.input.Fields;
import dev.weir.model.input.InvalidInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Reads every row of the files. Each one is passed on, or reported with its line and cause. */
public final class RowFiles {
    private static final int BAD_ROWS_BEFORE_STOPPING = 10;

    /** These may hold a card number in a form that {@link Fields#quotable} does not know. */
    private static final Set<String> NEVER_QUOTED = Set.of("cardId", "value", "bin", "attributes", "profile");

    private final RowOptions options;
    private final RowInputs inputs;
    private final Notes notes;
    private final List<Assignment> maps;
    private final List<Assignment> sets;
    private final List<String> badRows = new ArrayList<>();
    private long usable;
    private long rejected;

    public RowFiles(RowOptions options, NormalForms forms, Notes notes) {
        this.options = options;
        this.inputs = new RowInputs(forms, notes);
        this.notes = notes;
        this.maps =
                options.maps.stream().map(map -> Assignment.parse("--map", map)).toList();
        this.sets =
                options.sets.stream().map(set -> Assignment.parse("--set", set)).toList();
    }

    /**
     * Returns the number of rows that were skipped. The consumer may reject a row too, with {@link
     * InvalidInputException}.
     */
    public long read(Consumer<Row> consumer) {
        List<Columns> all = new ArrayList<>();
        for (int file = 0; file < options.files.size(); file++) {
            all.add(read(file, consumer));
        }
        checkMaps(all);
        if (!badRows.isEmpty()) {
            throw stop();
        }
        if (usable == 0) {
            throw new BadInputException("there is no usable row in " + options.files);
        }
        if (rejected > 0) {
            notes.warnOnce("Rows skipped because they could not be used: %d.".formatted(rejected));
        }
        return rejected;
    }

    private Columns read(int file, Consumer<Row> consumer) {
        Path path = options.files.get(file);
        Columns columns = new Columns(maps, sets);
        Supplier<Table> opener = () -> Table.open(path, options.encoding, columns);
        long before = usable + rejected;
        try (Table table = opener.get();
                ProgressBar progress = notes.progress("Reading " + path.getFileName() + ": rows", 0)) {
            RowReader reader = new RowReader(file, table.isTyped(), options, new Survey(path, opener), inputs, notes);
            for (Cells cells = table.next(); cells != null; cells = table.next()) {
                progress.advance(1);
                if (cells.problem() != null) {
                    reject(path, cells, cells.problem());
                    continue;
                }
                try {
                    consumer.accept(reader.read(cells));
                    usable++;
                } catch (InvalidInputException e) {
                    reject(path, cells, describe(e, cells));
                }
            }
        }
        if (usable + rejected == before) {
            notes.warnOnce(path + " has no rows.");
        }
        if (!columns.unused().isEmpty()) {
            notes.say("%s: columns not used: %s".formatted(path, String.join(", ", columns.unused())));
        }
        return columns;
    }

    /** Files of different kinds have different columns, so a --map need fit only one of them. */
    private void checkMaps(List<Columns> all) {
        Set<Assignment> matched = new HashSet<>();
        Set<String> unused = new LinkedHashSet<>();
        all.forEach(columns -> matched.addAll(columns.matched()));
        all.forEach(columns -> unused.addAll(columns.unused()));
        for (Assignment map : maps) {
            if (!matched.contains(map)) {
                throw new BadInputException("--map %s=%s: there is no such column. The unused columns are: %s"
                        .formatted(
                                map.field(),
                                map.text(),
                                unused.isEmpty() ? "none" : Notes.printable(String.join(", ", unused))));
            }
        }
    }

    private void reject(Path path, Cells cells, String cause) {
        rejected++;
        String report = "%s line %d: %s".formatted(path, cells.line(), cause);
        if (options.skipBadRows) {
            notes.say("Skipped " + report);
            return;
        }
        badRows.add(Notes.printable(report));
        if (badRows.size() == BAD_ROWS_BEFORE_STOPPING) {
            throw stop();
        }
    }

    private BadInputException stop() {
        return new BadInputException(
                String.join("\n", badRows) + "\nMend such rows, or give --skip-bad-rows to go on without them.");
    }

    private static String describe(InvalidInputException e, Cells cells) {
        JsonNode value = cells.values().get(e.field());
        if (value == null || value.isContainerNode() || NEVER_QUOTED.contains(e.field())) {
            return e.field() + " " + e.problem();
        }
        return "%s \"%s\" %s".formatted(e.field(), Fields.quotable(value.asText()), e.problem());
    }
}

package dev.weir.backtest.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.model.event.CardHasher;
import dev.weir.model.event.Event;
import dev.weir.model.event.NormalForms;
import dev.weir.model.log.Input;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;

/** What came of reading one file with some options. */
record Reading(List<InputRow> rows, long rejected, String said) {

    static Reading of(Path folder, String text, String... options) {
        return of(folder, text.getBytes(UTF_8), options);
    }

    static Reading of(Path folder, byte[] content, String... options) {
        Path file = folder.resolve("rows");
        try {
            Files.write(file, content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        RowOptions parsed = new RowOptions();
        new CommandLine(parsed)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .parseArgs(Stream.concat(Stream.of(file.toString()), Stream.of(options))
                        .toArray(String[]::new));
        StringWriter said = new StringWriter();
        List<InputRow> rows = new ArrayList<>();
        long rejected = new RowFiles(parsed, new NormalForms(new CardHasher("test")), new Notes(new PrintWriter(said)))
                .read(rows::add);
        return new Reading(rows, rejected, said.toString());
    }

    List<Event> events() {
        return rows.stream()
                .map(row -> ((Input.EventPosted) row.input()).event())
                .toList();
    }
}

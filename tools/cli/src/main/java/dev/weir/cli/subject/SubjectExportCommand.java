package dev.weir.cli.subject;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.weir.backtest.disk.OutputFile;
import dev.weir.cli.CommandFailedException;
import dev.weir.cli.ExitCode;
import dev.weir.cli.WeirCommand;
import dev.weir.cli.client.Service;
import dev.weir.cli.client.StackOptions;
import dev.weir.model.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Answers a request for access. It copies the export as it comes, so any length fits in memory. */
@Command(name = "export", description = "Write all that Weir holds about a person, as JSON.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields
public final class SubjectExportCommand extends WeirCommand {
    @Mixin
    private SubjectOptions subject;

    @Mixin
    private StackOptions stack;

    @Option(names = "--out", paramLabel = "F.json", description = "Write to this file, and not to standard output.")
    private @Nullable Path outFile;

    @Override
    public Integer call() {
        if (outFile == null) {
            exportTo(out());
            return ExitCode.DONE;
        }
        try (OutputFile file = OutputFile.create("--out", outFile, List.of())) {
            exportTo(new OutputStreamWriter(file.stream(), UTF_8));
            file.commit();
        }
        out().println("Wrote the export to " + outFile + ".");
        return ExitCode.DONE;
    }

    private void exportTo(Writer target) {
        try (InputStream reply = stack.client(Service.ALERT).postForStream("/v1/subjects/export", subject.request())) {
            if (!copy(reply, target)) {
                throw new CommandFailedException("the export is not complete: please try again");
            }
        } catch (IOException e) {
            throw new CommandFailedException("the export broke off, and is not complete: please try again", e);
        }
    }

    /** Returns whether it says that it is complete. After a failure, what was written is no valid JSON. */
    private static boolean copy(InputStream export, Writer target) throws IOException {
        boolean complete = false;
        try (JsonParser from = Json.MAPPER.createParser(export);
                JsonGenerator to = Json.MAPPER
                        .createGenerator(target)
                        .disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
                        .disable(JsonGenerator.Feature.AUTO_CLOSE_JSON_CONTENT)
                        .useDefaultPrettyPrinter()) {
            for (JsonToken token = from.nextToken(); token != null; token = from.nextToken()) {
                to.copyCurrentEventExact(from);
                complete |= token == JsonToken.VALUE_TRUE
                        && from.getParsingContext().pathAsPointer().toString().equals("/complete");
            }
            to.writeRaw('\n');
        }
        return complete;
    }
}

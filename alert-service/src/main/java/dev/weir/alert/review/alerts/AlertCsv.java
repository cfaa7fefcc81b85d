package dev.weir.alert.review.alerts;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import dev.weir.model.decision.Decision;
import dev.weir.model.event.Event;
import dev.weir.model.event.Field;
import dev.weir.model.json.Times;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Alerts as CSV that a spreadsheet opens without running or mangling what users wrote. */
final class AlertCsv {
    /** A formula's first sign, in full width too. */
    private static final Pattern FORMULA = Pattern.compile("[\\s\\p{Z}]*[=+\\-@＝＋－＠]");
    /** A spreadsheet drops leading zeros, rounds past 15 digits, and reads 12e3 as a number. */
    private static final Pattern LOSSY_NUMBER = Pattern.compile("0[0-9]+|[0-9]{16,}|[0-9.]+[eE][+-]?[0-9]+");

    private static final List<String> COLUMNS = Stream.concat(
                    Stream.of(
                            "time",
                            "type",
                            "id",
                            "status",
                            "assignee",
                            "resolvedBy",
                            "resolvedAt",
                            "verdict",
                            "score",
                            "rules",
                            "revision",
                            "policyVersion",
                            "fingerprint",
                            "amount",
                            "currency",
                            "baseAmount"),
                    Arrays.stream(Field.values()).map(Field::jsonName))
            .toList();

    private AlertCsv() {}

    /** Leaves the output open. */
    static void write(Stream<Alert> alerts, OutputStream out) throws IOException {
        // Without the byte order mark, Excel reads the file in the system's legacy encoding.
        out.write("\uFEFF".getBytes(UTF_8));
        CsvWriter csv =
                CsvWriter.builder().quoteStrategy(QuoteStrategies.NON_EMPTY).build(out);
        csv.writeRecord(COLUMNS);
        alerts.forEach(alert -> csv.writeRecord(row(alert)));
        csv.flush();
    }

    private static List<String> row(Alert alert) {
        Decision decision = alert.decision();
        Event event = decision.event();
        List<String> row = new ArrayList<>(List.of(
                Times.format(decision.time()),
                text(decision.type()),
                text(decision.id()),
                alert.status().jsonName(),
                text(alert.assignee()),
                text(alert.resolvedBy()),
                alert.resolvedAt() == null ? "" : Times.format(alert.resolvedAt()),
                decision.verdict().jsonName(),
                String.valueOf(decision.score()),
                text(decision.reasons().stream().map(Decision.Reason::rule).collect(Collectors.joining(" "))),
                String.valueOf(decision.revision()),
                String.valueOf(decision.policyVersion()),
                decision.fingerprint().status().jsonName(),
                number(event.amount()),
                text(event.currency()),
                number(event.baseAmount())));
        Arrays.stream(Field.values()).forEach(field -> row.add(text(field.of(event))));
        return row;
    }

    /** An apostrophe keeps it text. One that the user wrote is doubled, so that taking one off gives the value back. */
    static String text(@Nullable String value) {
        if (value == null) {
            return "";
        }
        boolean guarded = value.startsWith("'")
                || FORMULA.matcher(value).lookingAt()
                || LOSSY_NUMBER.matcher(value).matches();
        return guarded ? "'" + value : value;
    }

    private static String number(@Nullable BigDecimal value) {
        return value == null ? "" : value.toPlainString();
    }
}

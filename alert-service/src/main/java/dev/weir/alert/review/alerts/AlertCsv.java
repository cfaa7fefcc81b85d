package dev.weir.alert.review.alerts;

import static dev.weir.files.table.SpreadsheetCsv.text;

import com.google.common.collect.Streams;
import de.siegmar.fastcsv.writer.CsvWriter;
import dev.weir.files.table.SpreadsheetCsv;
import dev.weir.model.decision.Decision;
import dev.weir.model.event.Event;
import dev.weir.model.event.Field;
import dev.weir.model.json.Times;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Alerts as CSV for a spreadsheet. */
final class AlertCsv {
    private static final List<String> COLUMNS = Streams.concat(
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
                    Field.BUILT_IN.stream().map(Field::jsonName),
                    Stream.of("label", "labelTime"))
            .toList();

    private AlertCsv() {}

    /** Each of the own entities gets a column. Leaves the output open. */
    static void write(Stream<Alert> alerts, Collection<Field> own, OutputStream out) throws IOException {
        CsvWriter csv = SpreadsheetCsv.open(
                out,
                Stream.concat(COLUMNS.stream(), own.stream().map(Field::jsonName))
                        .toList());
        alerts.forEach(alert -> csv.writeRecord(row(alert, own)));
        csv.flush();
    }

    private static List<String> row(Alert alert, Collection<Field> own) {
        Decision decision = alert.decision();
        Event event = decision.event();
        List<String> row = new ArrayList<>(List.of(
                Times.format(decision.time()),
                text(decision.type()),
                text(decision.id()),
                alert.status().jsonName(),
                text(alert.assignee()),
                text(alert.resolvedBy()),
                time(alert.resolvedAt()),
                decision.verdict().jsonName(),
                String.valueOf(decision.score()),
                text(String.join(" ", alert.rules())),
                String.valueOf(decision.revision()),
                String.valueOf(decision.policyVersion()),
                decision.fingerprint().status().jsonName(),
                number(event.amount()),
                text(event.currency()),
                number(event.baseAmount())));
        Field.BUILT_IN.forEach(field -> row.add(text(field.of(event))));
        row.add(alert.label() == null ? "" : alert.label().jsonName());
        row.add(time(alert.labelTime()));
        own.forEach(field -> row.add(text(field.of(event))));
        return row;
    }

    private static String time(@Nullable Instant value) {
        return value == null ? "" : Times.format(value);
    }

    private static String number(@Nullable BigDecimal value) {
        return value == null ? "" : value.toPlainString();
    }
}

package dev.weir.alert.review.alerts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import dev.weir.alert.Samples;
import dev.weir.files.table.SpreadsheetCsv;
import dev.weir.ledger.review.AlertStatus;
import dev.weir.model.decision.Decision;
import dev.weir.model.event.Field;
import dev.weir.model.event.Label;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AlertCsvTest {
    @ParameterizedTest
    @ValueSource(
            strings = {"=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\u00a0=1", "＝1", "007", "1234567890123456", "12e3", "'a"
            })
    void whatASpreadsheetWouldRunOrChangeStaysText(String value) {
        assertThat(SpreadsheetCsv.text(value)).isEqualTo("'" + value);
    }

    @Test
    void aRowReadsBackAsItWasWritten() throws IOException {
        Decision decision = Samples.decision(
                Samples.policy("rules: [{id: debit, when: 'true', score: -5, then: review}]"),
                "'id': '=A1', 'amount': 19.9, 'currency': 'EUR', 'userId': 'Zoë, \\'the\\'; 风控', 'merchantId': 42, 'entities': {'phone': '+49'}");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        AlertCsv.write(
                Stream.of(new Alert(
                        AlertStatus.OPEN,
                        null,
                        null,
                        null,
                        0,
                        Label.FRAUD,
                        decision.time(),
                        List.of("debit"),
                        decision)),
                List.of(Field.own("phone")),
                bytes);
        String csv = bytes.toString(UTF_8);

        assertThat(csv).startsWith("\uFEFF");
        NamedCsvRecord row = CsvReader.builder()
                .ofNamedCsvRecord(csv.substring(1))
                .iterator()
                .next();
        assertThat(Stream.of(
                                "id",
                                "amount",
                                "userId",
                                "merchantId",
                                "score",
                                "rules",
                                "email",
                                "label",
                                "entities.phone")
                        .map(row::getField))
                .containsExactly("'=A1", "19.90", "Zoë, \"the\"; 风控", "42", "-5", "debit", "", "fraud", "'+49");
    }
}

package dev.weir.backtest.rows;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.model.event.Event;
import dev.weir.model.input.MalformedInputException;
import dev.weir.model.json.Times;
import dev.weir.model.log.Input;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@SuppressWarnings("StringConcatToTextBlock") // Line ends and blanks are what is tested, so they stay visible.
class FileShapesTest {
    private static final String CLEAN = """
            id,time,amount,currency,userId,label
            a,2024-01-31T10:00:00Z,1234.50,EUR,7,true
            b,2024-02-01T11:00:00Z,12.00,EUR,,false
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\ufeffPayments \"Q1\r\n\r\nID;TIME;Amount;CURRENCY;User ID;Label\r\na;31.01.2024 10:00;1.234,50;eur;7;YES\r\n"
                        + ";;;;;\r\nb;01.02.2024 11:00;12;EUR;-;no\r\n;;;;;",
                "sep=|\nCurrency|EUR\nid|time|amount|currency|user_id|label|\na|1706695200|1234.5|EUR|7.0|1|\n"
                        + "b|1706785200000|12|EUR|NULL|0|\n",
                "label\tuserId\tcurrency\tamount\ttime\tid\tnote\rfraud\t7\tEUR\t€1,234.50\t1/31/2024 10:00 AM\ta\tx\r"
                        + "legit\t\\N\tEUR\t11.999999999999998\t2/1/2024 11:00:00 AM\tb\ty\r",
                "id, time, amount, currency, userId, label\na, \"Jan 31, 2024 10:00\", \"1,234.5\", EUR, 7, t\n   \n"
                        + "id, time, amount, currency, userId, label\nb, 1-Feb-24 12:00 +0100, 12, EUR, , f\n",
                "{\"id\":\"a\",\"time\":1706695200,\"amount\":1.2345e3,\"currency\":\"EUR\",\"user\":{\"id\":7},\"label\":1}\n\n"
                        + "{\"ID\":\"b\",\"time\":\"2024-02-01 11:00\",\"amount\":\"12\",\"currency\":\"EUR\",\"userId\":null,"
                        + "\"label\":false,\"more\":[]}"
            })
    void anOrdinaryFileReadsAsTheCleanOne(String text) {
        assertThat(meaning(Reading.of(folder, text))).isEqualTo(meaning(Reading.of(folder, CLEAN)));
    }

    @Test
    void readsGzipAndUtf16AndRefusesACutArchive() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
            out.write(CLEAN.getBytes(UTF_8));
        }
        List<?> clean = meaning(Reading.of(folder, CLEAN));

        assertThat(meaning(Reading.of(folder, packed.toByteArray()))).isEqualTo(clean);
        assertThat(meaning(Reading.of(folder, CLEAN.getBytes(UTF_16)))).isEqualTo(clean);
        assertThatThrownBy(() -> Reading.of(folder, Arrays.copyOf(packed.toByteArray(), packed.size() - 20)))
                .hasMessageContaining("cut short");
    }

    @Test
    void anotherEncodingMustBeNamed() {
        byte[] latin = CLEAN.replace(",7,", ",Jörg,").getBytes(ISO_8859_1);

        assertThatThrownBy(() -> Reading.of(folder, latin)).hasMessageContainingAll("line 2", "userId", "--encoding");
        assertThat(Reading.of(folder, latin, "--encoding", "windows-1252")
                        .events()
                        .get(0)
                        .userId())
                .isEqualTo("Jörg");
    }

    @Test
    void badRowsAreNamedByTheirLinesInTheFile() {
        String text =
                "Title\n\nid,time,amount,currency,note\na,2024-01-01,1,USD,\"two\nlines\"\n\nb,2024-02-30,1,USD,\n"
                        + "c,2024-01-01,1,234.50,USD,\nd,2024-01-01\n";

        assertThatThrownBy(() -> Reading.of(folder, text))
                .isInstanceOf(MalformedInputException.class)
                .hasMessageContainingAll(
                        "line 7: time \"2024-02-30\" is no real date",
                        "line 8: the header has 5 cells, but this row has 6",
                        "line 9: the header has 5 cells, but this row has 2",
                        "--skip-bad-rows");
        Reading skipping = Reading.of(folder, text, "--skip-bad-rows");
        assertThat(skipping.rows()).extracting(InputRow::line).containsExactly(4L);
        assertThat(skipping.rejected()).isEqualTo(3);
        assertThat(skipping.said()).contains("line 7", "line 8", "line 9");
    }

    @ParameterizedTest
    @ValueSource(strings = {",", ", "})
    void anUnclosedQuoteSwallowsNoRows(String separator) {
        String text = "id,time,amount,currency,note\na,2024-01-01,1,USD,\"open\nb,2024-01-01,1,USD,x\n";

        assertThatThrownBy(() -> Reading.of(folder, text.replace(",", separator), "--skip-bad-rows"))
                .hasMessageContainingAll("after line 1", "quote");
    }

    @Test
    void setOverridesMapAndAMappedColumnServesNoOtherField() {
        String text = "transaction_id,When,amount,currency,type\nx,2024-01-01,5,USD,debit\n";

        Event event = Reading.of(
                        folder, text, "--map=id=TRANSACTION ID", "--map=time=when", "--set=currency=JPY", "--set=type=")
                .events()
                .get(0);

        assertThat(event.key().text()).isEqualTo("transaction/x");
        assertThat(event.currency()).isEqualTo("JPY");
        assertThat(event.transactionId()).isNull();
    }

    @Test
    void aTimeMayComeFromSeveralColumns() {
        String text = """
                Date,Time,Zone,id,amount,currency
                01/13/2027,2:15 PM,-08:00,a,5,USD
                01/13/2027,14:15:00,Europe/Berlin,b,5,USD
                01/13/2027,14:15:00,,c,5,USD
                01/13/2027,,UTC,d,5,USD
                01/13/2027,14:15:00,CST,e,5,USD
                """;

        Reading zoned = Reading.of(folder, text, "--map=time=Date+Time", "--map=zone=Zone", "--skip-bad-rows");

        assertThat(zoned.rows())
                .extracting(row -> Times.format(row.timeMillis()))
                .containsExactly("2027-01-13T22:15:00.000Z", "2027-01-13T13:15:00.000Z", "2027-01-13T14:15:00.000Z");
        assertThat(zoned.said()).contains("line 5: time is required", "line 6: zone \"CST\" must be an offset");
        assertThat(Reading.of(folder, text, "--map=time=Date+Time", "--skip-bad-rows")
                        .said())
                .contains("not used: Zone");
    }

    @Test
    void aColumnThatMakesEveryPaymentSomethingElseIsNamed() {
        String text = "id,time,amount,currency,Type\na,2024-01-01,5,USD,debit\n";

        assertThat(Reading.of(folder, text).said()).contains("the column \"Type\"", "--set type=transaction");
        assertThat(Reading.of(folder, text, "--map=type=Type").said()).isEmpty();
        assertThatThrownBy(() -> Reading.of(folder, text.replace("debit", "Card Payment")))
                .hasMessageContaining("--set type=transaction");
    }

    @Test
    void aWrongHeaderOrOptionIsExplained() {
        assertThatThrownBy(() -> Reading.of(folder, "id,when,amount\n1,2024-01-01,5\n"))
                .hasMessageContainingAll("time, currency", "--map time=COLUMN", "id, when, amount");
        assertThatThrownBy(() -> Reading.of(folder, CLEAN, "--map=deviceId=phone"))
                .hasMessageContaining("no such column");
        assertThatThrownBy(() -> Reading.of(folder, CLEAN, "--set=colour=red")).hasMessageContaining("The fields are");
        assertThatThrownBy(() -> Reading.of(folder, CLEAN.replace("userId,label", "user_id,USER ID")))
                .hasMessageContaining("userId could come from column 5 or 6");
        assertThatThrownBy(() -> Reading.of(folder, "[{\"id\": 1}]")).hasMessageContaining("JSON Lines");
        assertThatThrownBy(() -> Reading.of(folder, " \n")).hasMessageContaining("is empty");
    }

    @Test
    void theWholeColumnDecidesAnAttributesType() {
        String text = """
                type,id,time,zip,attributes.items,attributes.gift,country
                login,a,2024-01-01,14784,2,TRUE,NA
                login,b,2024-01-01,01234,1.5,false,DE
                """;

        Event event =
                Reading.of(folder, text, "--map=attributes.zip=zip").events().get(0);

        assertThat(event.attributes()).isEqualTo(Map.of("zip", "14784", "items", new BigDecimal("2"), "gift", true));
        assertThat(event.country()).isEqualTo("NA");
    }

    @Test
    void readsTheThreeTypesThatAreNotEvents() {
        String text = """
                type,time,deviceId,riskScore,flags,userId,profile.tier,list,field,value,validUntil
                fingerprint,2024-01-01,d,80,"headless, emulator",,,,,,
                profile,2024-01-01,,,,u,gold,,,,
                list,2024-01-01,,,,,,block,ip,203.0.113.9/24,2024-02-01
                """;

        List<Input> inputs =
                Reading.of(folder, text).rows().stream().map(InputRow::input).toList();

        assertThat(((Input.FingerprintPosted) inputs.get(0)).fingerprint().flags())
                .containsExactly("headless", "emulator");
        assertThat(inputs.get(1)).isEqualTo(new Input.ProfileWritten("u", Map.of("tier", "gold")));
        assertThat(((Input.ListEntryWritten) inputs.get(2)).entry().value()).isEqualTo("203.0.113.0/24");
    }

    private static List<?> meaning(Reading reading) {
        return reading.rows().stream()
                .map(row -> List.of(row.timeMillis(), row.input(), row.label()))
                .toList();
    }
}

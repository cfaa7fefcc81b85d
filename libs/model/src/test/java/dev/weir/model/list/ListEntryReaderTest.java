package dev.weir.model.list;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.weir.model.event.CardHasher;
import dev.weir.model.event.Field;
import dev.weir.model.event.NormalForms;
import dev.weir.model.input.InvalidInputException;
import dev.weir.model.json.Json;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ListEntryReaderTest {
    private static ListEntry read(Map<String, String> fields) {
        return new ListEntryReader(new NormalForms(new CardHasher("key"))).read(Json.MAPPER.valueToTree(fields));
    }

    @ParameterizedTest
    @CsvSource({
        "ip, 203.0.113.77/26, 203.0.113.64/26, true",
        "ip, 203.0.113.77/32, 203.0.113.77, false",
        "ip, ::ffff:203.0.113.0/120, 203.0.113.0/24, true",
        "ip, 2001:DB8:AA00::/40, 2001:db8:aa00::/40, true",
        "ip, 0.0.0.0/0, 0.0.0.0/0, true",
        "ip, 45.22.1.5/16, 45.22.0.0/16, true",
        "ip, ::ffff:10.0.0.0/104, 10.0.0.0/8, true",
        "ip, 203.0.113.7:443, 203.0.113.7, false",
        "email, Na.me+2@googlemail.com, name@gmail.com, false",
        "bin, 4, 4, true",
        "emailDomain, @Spam.Example., spam.example, true",
        "userId, a/b, a/b, false"
    })
    void valuesTakeTheirNormalForm(String field, String given, String normal, boolean coversMany) {
        ListEntry entry = read(Map.of("field", field, "value", given));
        assertThat(entry.value()).isEqualTo(normal);
        assertThat(entry.keyIn("block").coversMany()).isEqualTo(coversMany);
    }

    @ParameterizedTest
    @CsvSource({"ip, 203.0.113.0/33, value", "bin, 4x, value", "country, Germany, value", "phone, 1, field"})
    void aWrongEntryIsRefusedByName(String field, String value, String named) {
        assertThatExceptionOfType(InvalidInputException.class)
                .isThrownBy(() -> read(Map.of("field", field, "value", value)))
                .satisfies(e -> assertThat(e.field()).isEqualTo(named));
    }

    @ParameterizedTest
    @CsvSource({
        "email, *@star.example, emailDomain",
        "email, *, emailDomain",
        "emailDomain, *.star.example, covers its subdomains",
        "ip, 45.22.1.5/2, 0.0.0.0/2",
        "ip, 45.22.1.5/15, host bits",
        "ip, 2001:db8::1/6, host bits",
        "userId, guest, placeholder",
        "ip, 0.0.0.0, placeholder"
    })
    void whatCannotBeMeantIsRefusedWithItsCause(String field, String value, String cause) {
        assertThatExceptionOfType(InvalidInputException.class)
                .isThrownBy(() -> read(Map.of("field", field, "value", value)))
                .withMessageContaining(cause);
    }

    @Test
    void suchAnEntryFromAnEarlierReleaseCanStillBeFound() {
        assertThat(new ListEntryReader(new NormalForms(new CardHasher("key"))).searched(Field.EMAIL, "*@star.example"))
                .isEqualTo("*@star.example");
    }

    @Test
    void anEmptyPeriodIsRefused() {
        String time = "2027-01-04T09:30:00Z";
        assertThatExceptionOfType(InvalidInputException.class)
                .isThrownBy(() -> read(Map.of("field", "userId", "value", "u", "validFrom", time, "validUntil", time)))
                .withMessage("validUntil must be after validFrom");
    }
}

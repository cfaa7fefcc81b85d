package dev.weir.alert.console.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.model.input.MalformedInputException;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class FormTest {
    @Test
    void readsRepeatedBlankAndEncodedValues() {
        Form form = form("a=1&a=x%2By+z;w&blank=+&text=%0D%0Aone%0D%0A+two");

        assertThat(form.all("a")).containsExactly("1", "x+y z;w");
        assertThat(form.text("blank")).isNull();
        assertThat(form.document("text")).isEqualTo("\none\n two");
    }

    @Test
    void refusesABrokenEscapeWithoutQuotingIt() {
        assertThatThrownBy(() -> form("q=4242424242424242%"))
                .isInstanceOf(MalformedInputException.class)
                .hasMessageNotContaining("4242");
    }

    @Test
    void takesOnlyTheLengthsOfTimeOnOffer() {
        Instant now = Instant.parse("2027-01-04T09:30:00Z");

        assertThat(form("for=7d").end("for", now)).isEqualTo(Instant.parse("2027-01-11T09:30:00Z"));
        assertThat(form("for=ever").end("for", now)).isNull();
        assertThatThrownBy(() -> form("for=999999999d").end("for", now)).hasMessageStartingWith("for must");
        assertThatThrownBy(() -> form("").end("for", now)).hasMessageStartingWith("for is required");
    }

    private static Form form(String body) {
        return Form.of(body.getBytes(UTF_8));
    }
}

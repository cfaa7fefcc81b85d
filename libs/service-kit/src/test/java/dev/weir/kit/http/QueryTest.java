package dev.weir.kit.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.model.input.InvalidInputException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QueryTest {
    @Test
    void valuesAreDecodedAndBlankOnesAreAbsent() {
        assertThat(query("value=a;b%2Bc+%E9%A3%8E").text("value")).isEqualTo("a;b+c 风");
        assertThat(query("wait=").integer("wait", 0, 10, 5)).isEqualTo(5);
        assertThat(query("wait=10").integer("wait", 0, 10, 5)).isEqualTo(10);
        assertThat(query("value=false").flag("value")).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"-1", "11", "1.5", "ten", "99999999999999999999", "1&wait=2"})
    void aWrongNumberIsRefusedByName(String wait) {
        assertThatThrownBy(() -> query("wait=" + wait).integer("wait", 0, 10, 5))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageStartingWith("wait must");
    }

    @Test
    void anUnknownParameterIsRefusedWithoutQuotingACardNumber() {
        assertThatThrownBy(() -> query("wiat=1")).hasMessageStartingWith("wiat is not a known parameter");
        assertThatThrownBy(() -> query("4012888888881881")).hasMessageNotContaining("4012888888881881");
    }

    private static Query query(String text) {
        return Query.of("/path?" + text, List.of("wait", "value"));
    }
}

package dev.weir.model.event;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CardNumbersTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            4111111111111111                              | [card ****1111]
            Stolen: 4111 1111 1111 1111, says the bank    | Stolen: [card ****1111], says the bank
            card5555-5555-5555-4444.                      | card[card ****4444].
            3782 822463 10005 or 4111–1111–1111–1111      | [card ****0005] or [card ****1111]
            4111111111111111 5555555555554444             | [card ****1111] [card ****4444]
            on 2027-01-04 4111 1111 1111 1111 12/28       | on 2027-01-04 [card ****1111] 12/28
            ４１１１ １１１１ １１１１ １１１１           | [card ****１１１１]
            """)
    void masksAllButTheLastFourDigits(String typed, String stored) {
        assertThat(CardNumbers.masked(typed)).isEqualTo(stored);
        assertThat(CardNumbers.masked(stored)).isEqualTo(stored);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "Order 4111111111111112",
                "Call +4111111111111111",
                "From 2027-01-04 - 2027-01-19",
                "BIN 411111, last four 1111",
                "203.100.113.107"
            })
    void leavesOtherNumbers(String text) {
        assertThat(CardNumbers.masked(text)).isEqualTo(text);
    }
}

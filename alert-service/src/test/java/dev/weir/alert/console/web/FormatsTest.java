package dev.weir.alert.console.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormatsTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "1E+3 | USD | 1,000.00 USD",
                "1500 | JPY | 1,500 JPY",
                "1.5 | KWD | 1.500 KWD",
                "0.125 | XAU | 0.125 XAU",
                "90071992547409.93 | EUR | 90,071,992,547,409.93 EUR"
            })
    void moneyIsExactAndHasItsCurrencysDecimals(BigDecimal amount, String currency, String shown) {
        assertThat(Formats.money(amount, currency)).isEqualTo(shown);
    }
}
